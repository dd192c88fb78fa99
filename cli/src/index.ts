export { InputError } from "@tuicast/base";
export { frameAt, openRecording, type Recording } from "@tuicast/replay";
export { type Frame, frameText } from "@tuicast/terminal";
