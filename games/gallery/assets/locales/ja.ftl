# Translated by a language model.
hello = こんにちは、[b][color=gold]{ $name }[/color][/b]さん！
coins = コインが { $n } 枚あります
name =
    .placeholder = 名前
start = ゲーム開始
sound-on = サウンド
easy = かんたん
hard = むずかしい
