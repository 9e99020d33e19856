import { name, version } from "../../package.json";

export const tool = { name, version };
