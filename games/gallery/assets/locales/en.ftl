hello = Hello, [b][color=gold]{ $name }[/color][/b]!
coins = { $n ->
    [one] You have one coin
   *[other] You have { $n } coins
}
name =
    .placeholder = Your name
start = Start the game
sound-on = Sound
easy = Easy
hard = Hard
