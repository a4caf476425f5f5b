// Tells whether the game starts on a phone or a tablet.

export default () => ({
  is_touch_screen: () => matchMedia("(pointer: coarse)").matches,
});
