// How Lyra's packages call Android's and Termux's programs. It lies below them, since none may import another.
export { askTermuxApi, callTermuxApi, NO_TERMUX_API, termuxApiMissing } from "./api.ts";
export { notificationCommand, type PhoneNotification, removeNotification, showNotification } from "./notification.ts";
export { type Command, findProgram, readProperty, runProgram } from "./program.ts";
