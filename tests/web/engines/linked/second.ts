import { outcome } from "../scripts/note";
import { count, receiver } from "./first";

// It runs before the module that it imports.
export const early = [outcome(() => count), receiver(), typeof this];

export default function () {}
