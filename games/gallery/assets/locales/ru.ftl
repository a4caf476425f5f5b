# Translated by a language model.
hello = Привет, [b][color=gold]{ $name }[/color][/b]!
coins = { $n ->
    [one] У вас { $n } монета
    [few] У вас { $n } монеты
   *[many] У вас { $n } монет
}
name =
    .placeholder = Ваше имя
start = Начать игру
sound-on = Звук
easy = Легко
hard = Сложно
