// What the client uses although iOS 15.4 lacks it: [file, feature, why that does no harm].
// "*.css" is any style sheet, and "*.js" any script.
export const GUARDED = [
  ["*.css", "css.properties.cursor.pointer", "A touch screen has no cursor."],
  ["css/tiles.css", "css.at-rules.property", "It only saves time, since no tile is inside another."],
  ["*.css", "css.properties.overscroll-behavior", "Without it the page only bounces at its ends."],
  ["*.css", "css.at-rules.media.forced-colors", "It is for Windows, and never matches on iOS."],
  ["*.css", "css.properties.forced-color-adjust", "It matters only under forced colours."],
  ["*.css", "css.properties.align-content.start", "The data's 15.6 is for flex boxes. These are grids."],
  ["*.css", "css.properties.align-content.end", "The data's 15.6 is for flex boxes. These are grids."],
  ["*.js", "api.HTMLElement.focus.options_preventScroll_parameter", "Before 15.5 the focus also scrolls."],
  ["js/page/settings.js", "api.Notification", "The setting is hidden without it."],
  ["js/page/settings.js", "api.Notification.requestPermission_static", "The setting is hidden without it."],
  ["js/table/effects/attention.js", "api.Notification", "It is made inside `try`."],
  ["js/table/effects/attention.js", "api.Notification.close", "Only one that was made is closed."],
  ["js/table/effects/attention.js", "api.Navigator.userActivation", "It is read with `?.`."],
  ["js/table/effects/attention.js", "api.UserActivation.hasBeenActive", "It is read with `?.`."],
  ["js/table/effects/attention.js", "api.Navigator.vibrate", "It is called with `?.`."],
];
