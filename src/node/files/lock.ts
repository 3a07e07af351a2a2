import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/input-error.js";
import { onDisk } from "./disk.js";

const CLAIM = /^lock-(\d+)-(\d*)-[\da-f]+@(.*)$/;
const HEARTBEAT_MS = 10_000;
/** A process on another machine can be judged only by its heartbeat. */
const SILENCE_MS = 120_000;
const ATTEMPTS = 4;
const LONGEST_RETRY_MS = 40;

/** On Linux, what tells a process from a later one with its number, and from its own unreaped remains. */
function birthOf(pid: number): string {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? "dead" : fields[19];
  } catch {
    return "";
  }
}

function isAlive(pid: number, birth: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
  return birthOf(pid) === birth;
}

export function isClaim(name: string): boolean {
  return CLAIM.test(name);
}

function isLive(folder: string, claim: string): boolean {
  const [, pid, birth, host] = CLAIM.exec(claim) as RegExpExecArray;
  if (host === hostname()) return isAlive(Number(pid), birth);
  return Date.now() - (statSync(join(folder, claim), { throwIfNoEntry: false })?.mtimeMs ?? 0) < SILENCE_MS;
}

/** Another process that is writing to a folder, in words. */
function holderOf(folder: string, ownClaim: string): string | undefined {
  const live = readdirSync(folder).find((name) => isClaim(name) && name !== ownClaim && isLive(folder, name));
  return live?.replace(CLAIM, "process $1 on $3");
}

/**
 * Each contender files a claim of its own and then looks for others. So at most one goes on, and the claim of a
 * killed process needs no taking over, which two could do at once.
 */
async function claimFolder(folder: string): Promise<string> {
  const claim = `lock-${process.pid}-${birthOf(process.pid)}-${randomBytes(4).toString("hex")}@${hostname()}`;
  for (let attempt = 1; ; attempt++) {
    onDisk(`write to ${folder}`, () => writeFileSync(join(folder, claim), ""));
    const holder = holderOf(folder, claim);
    if (!holder) return claim;
    rmSync(join(folder, claim), { force: true });
    if (attempt === ATTEMPTS) throw new InputError(`${folder} is in use by ${holder}`);
    await sleep(Math.random() * LONGEST_RETRY_MS);
  }
}

/** Runs a task as the only writer of a folder. */
export async function withLock<Result>(folder: string, task: () => Promise<Result>): Promise<Result> {
  const claim = join(folder, await claimFolder(folder));
  for (const name of readdirSync(folder)) {
    if (isClaim(name) && !isLive(folder, name)) rmSync(join(folder, name), { force: true });
  }
  const heartbeat = setInterval(() => utimes(claim, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  try {
    return await task();
  } finally {
    clearInterval(heartbeat);
    rmSync(claim, { force: true });
  }
}
