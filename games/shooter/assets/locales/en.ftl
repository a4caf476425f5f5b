language-name = English
window-title = Copra Squadron

# Headings are in fonts/title.fnt. art/lettering.py draws the characters of this paragraph.
title-game =
    Copra
    Squadron
title-options = Options
title-controls = Controls
title-scores = Top pilots
title-paused = Paused
title-game-over = Game over
title-round = Round { $round }
title-warning = Warning!

one-player = 1 player
two-players = 2 players
scores = Scores
options = Options
quit = Quit
back = Back
resume = Resume
main-menu = Main menu
continue = Continue

best = Best { $score }
hint-one =
    Steer with keys, pointer or pad
    The guns fire by themselves
hint-two =
    Steer with a pad each, or keys
    The guns fire by themselves
high-score = A high score!
name-field =
    .placeholder = Your name
no-scores = No scores yet
pilot = Pilot

music = Music
effects = Effects
fullscreen = Fullscreen
language = Language
controls = Controls

player = Player { $player }
keyboard = Keyboard
gamepad = Gamepad
defaults = Defaults
action-up = Up
action-down = Down
action-left = Left
action-right = Right
action-slow = Fly slowly
rebind-key =
    .prompt = Press a key
    .unbound = None
rebind-pad =
    .prompt = Press a button
    .unbound = None

# The input plugin shows these in place of its own names.
binding-up = ↑
binding-down = ↓
binding-left = ←
binding-right = →
binding-pad_up = D-pad ↑
binding-pad_down = D-pad ↓
binding-pad_left = D-pad ←
binding-pad_right = D-pad →
binding-left_stick_up = L stick ↑
binding-left_stick_down = L stick ↓
binding-left_stick_left = L stick ←
binding-left_stick_right = L stick →
binding-right_stick_up = R stick ↑
binding-right_stick_down = R stick ↓
binding-right_stick_left = R stick ←
binding-right_stick_right = R stick →
binding-space = Space
binding-enter = Enter
binding-backspace = Backspace
binding-left_shift = L Shift
binding-left_control = L Ctrl
binding-left_alt = L Alt
binding-right_shift = R Shift
binding-right_control = R Ctrl
binding-right_alt = R Alt
binding-mouse_left = Mouse left
binding-mouse_middle = Mouse middle
binding-mouse_right = Mouse right
