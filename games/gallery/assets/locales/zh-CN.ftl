# Translated by a language model.
hello = 你好，[b][color=gold]{ $name }[/color][/b]！
coins = 你有 { $n } 枚金币
name =
    .placeholder = 你的名字
start = 开始游戏
sound-on = 声音
easy = 简单
hard = 困难
