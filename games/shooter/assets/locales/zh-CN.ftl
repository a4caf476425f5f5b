# Translated by a language model. After a change, make the fonts again, as README.md says.

language-name = 简体中文
window-title = Copra 飞行中队

# Headings are in fonts/title.fnt. art/lettering.py draws the characters of this paragraph.
title-game =
    Copra
    飞行中队
title-options = 选项
title-controls = 按键设置
title-scores = 王牌飞行员
title-paused = 暂停
title-game-over = 游戏结束
title-round = 第{ $round }关
title-warning = 警告!

one-player = 单人游戏
two-players = 双人游戏
scores = 排行榜
options = 选项
quit = 退出
back = 返回
resume = 继续游戏
main-menu = 主菜单
continue = 继续

best = 最高 { $score }
hint-one =
    用键盘、鼠标或手柄操控战机
    战机会自动开火
hint-two =
    每人一个手柄，或共用键盘
    战机会自动开火
high-score = 榜上有名！
name-field =
    .placeholder = 你的名字
no-scores = 暂无记录
pilot = 飞行员

music = 音乐
effects = 音效
fullscreen = 全屏
language = 语言
controls = 按键设置

player = 玩家 { $player }
keyboard = 键盘
gamepad = 手柄
defaults = 恢复默认
action-up = 向上
action-down = 向下
action-left = 向左
action-right = 向右
action-slow = 低速飞行
rebind-key =
    .prompt = 请按键
    .unbound = 未设置
rebind-pad =
    .prompt = 请按手柄按钮
    .unbound = 未设置

# The input plugin shows these in place of its own names.
binding-up = ↑
binding-down = ↓
binding-left = ←
binding-right = →
binding-pad_up = 方向键 ↑
binding-pad_down = 方向键 ↓
binding-pad_left = 方向键 ←
binding-pad_right = 方向键 →
binding-left_stick_up = 左摇杆 ↑
binding-left_stick_down = 左摇杆 ↓
binding-left_stick_left = 左摇杆 ←
binding-left_stick_right = 左摇杆 →
binding-right_stick_up = 右摇杆 ↑
binding-right_stick_down = 右摇杆 ↓
binding-right_stick_left = 右摇杆 ←
binding-right_stick_right = 右摇杆 →
binding-space = 空格
binding-enter = 回车
binding-backspace = 退格
binding-left_shift = 左 Shift
binding-left_control = 左 Ctrl
binding-left_alt = 左 Alt
binding-right_shift = 右 Shift
binding-right_control = 右 Ctrl
binding-right_alt = 右 Alt
binding-mouse_left = 鼠标左键
binding-mouse_middle = 鼠标中键
binding-mouse_right = 鼠标右键
