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
  ["js/me/notifications.js", "api.Notification", "Without it the page says what is needed."],
  [
    "js/me/notifications.js",
    "api.Notification.permission_static",
    "Without it the page says what is needed.",
  ],
  [
    "js/me/notifications.js",
    "api.Notification.requestPermission_static",
    "Without it the page says what is needed.",
  ],
  ["js/me/notifications.js", "api.PushSubscription.unsubscribe", "Without it the page says what is needed."],
  ["js/page/push.js", "api.PushManager.getSubscription", "It is inside `try`, or read with `?.`."],
  ["js/page/push.js", "api.PushManager.subscribe", "It is inside `try`, or read with `?.`."],
  ["js/page/push.js", "api.PushSubscription.toJSON", "It is inside `try`, or read with `?.`."],
  ["js/page/push.js", "api.PushSubscription.unsubscribe", "It is inside `try`, or read with `?.`."],
  ["js/page/push.js", "api.ServiceWorkerRegistration.pushManager", "It is inside `try`, or read with `?.`."],
  [
    "js/table/effects/attention.js",
    "api.ServiceWorkerRegistration.getNotifications",
    "It is called with `?.`.",
  ],
  ["js/table/effects/attention.js", "api.Notification", "It is made inside `try`."],
  ["js/table/effects/attention.js", "api.Notification.close", "Only one that was made is closed."],
  ["js/table/effects/attention.js", "api.Navigator.userActivation", "It is read with `?.`."],
  ["js/table/effects/attention.js", "api.UserActivation.hasBeenActive", "It is read with `?.`."],
  ["js/table/effects/attention.js", "api.Navigator.vibrate", "It is called with `?.`."],
];
