// The files that a job has written.

import { address } from "../core/server";
import { language, say } from "../core/wording";
import type { MadeFile } from "./jobs";

const SHOWN_BY_BROWSERS = /\.(pdf|html|svg)$/;

function sizeInWords(bytes: number): string {
  const [unit, size] =
    bytes < 1e6 ? ["kilobytes", Math.ceil(bytes / 1e3)] : ["megabytes", bytes / 1e6];
  const figure = size.toLocaleString(language.value, { maximumFractionDigits: 1 });
  return say(`tools.${unit}`, { size: figure });
}

export function Files({ files }: { files: MadeFile[] }) {
  if (!files.length) return null;
  return (
    <ul class="tool-files">
      {files.map(({ path, size }) => (
        <li key={path}>
          <span>
            {path} <span class="quiet">{sizeInWords(size)}</span>
          </span>
          {!path.endsWith(".toml") && <Links path={path} />}
        </li>
      ))}
    </ul>
  );
}

function Links({ path }: { path: string }) {
  const query = { path, language: language.value };
  return (
    <>
      {SHOWN_BY_BROWSERS.test(path) && (
        <a
          href={address("output", query)}
          target="_blank"
          rel="noreferrer"
          aria-label={say("tools.open-named", { name: path })}
        >
          {say("tools.open")}
        </a>
      )}
      <a
        href={address("output", { ...query, download: 1 })}
        download
        aria-label={say("tools.download-named", { name: path })}
      >
        {say("tools.download")}
      </a>
    </>
  );
}
