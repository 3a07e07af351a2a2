import { cpSync, existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { type Command, Option } from "commander";
import { InputError } from "../../core/input-error.js";
import { requireInteger } from "../../core/validate.js";
import { onDisk } from "../../node/files/disk.js";
import { LAB_FOLDER, serveLab } from "../../node/lab-server.js";
import { parseNumber } from "../parse.js";
import { examples } from "../text.js";

const DEFAULT_PORT = 2773;

function copyTo(folder: string): void {
  if (existsSync(folder)) throw new InputError(`${folder} exists; name a new folder for the lab`);
  onDisk(`write ${folder}`, () => cpSync(LAB_FOLDER, folder, { recursive: true }));
  console.error(`wrote ${folder}`);
}

async function serve(port: number): Promise<void> {
  const server = await serveLab(requireInteger("port", port, 0, 65535));
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  console.error("The lab is at that address until you press Ctrl+C.");
}

export function define(program: Command): void {
  program
    .command("lab")
    .description("watch the samplers at work, in your browser")
    .option("--port <number>", "on this machine only; 0 takes any free one", parseNumber, DEFAULT_PORT)
    .addOption(
      new Option("--out <folder>", "copy the page there for a static host, and exit").conflicts("port"),
    )
    .addHelpText("after", examples("lab", "lab --out site"))
    .action(({ port, out }: { port: number; out?: string }) =>
      out === undefined ? serve(port) : copyTo(out),
    );
}
