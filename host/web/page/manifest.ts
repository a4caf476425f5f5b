// What `copra bundle --web` writes into the page about the game.

export interface HostEntry {
  js: string;
  wasm: string;
  size: number;
}

export interface ModuleEntry {
  id: string;
  wasm: string;
  size: number;
  /** The plugin's own JavaScript. */
  js?: string;
  standard?: boolean;
}

export interface FileEntry {
  name: string;
  size: number;
  /** The files that loading this one reads. */
  needs?: string[];
}

/** Its bytes are those of its files, one after another. */
export interface DownloadEntry {
  url: string;
  /** Whether the game waits for it before it starts. */
  first?: boolean;
  /** For files that have twins: the only scale of art at which it is fetched ahead of its use. */
  scale?: number | null;
  /** How many bytes come before the files, so that it does not begin with a byte order mark. */
  padding?: number;
  files: FileEntry[];
}

/** The flags of `copra run --web`. */
export interface RunEntry {
  replay?: string;
  frames?: number;
  fps?: number;
  seed?: number;
  size?: [number, number];
  record?: boolean;
  watch?: boolean;
  /** Where the server's own addresses begin. */
  server: string;
  /** The run of the server that made this page, and how many changes it had seen by then. */
  session: string;
  version: number;
}

export interface Manifest {
  format: number;
  game: string;
  title: string;
  scripts: boolean;
  /** The folder of `config.toml` and `assets`, among the files. */
  folder: string;
  backend: string;
  /** What its saved data is named after. */
  storage: string;
  hosts: { webgl: HostEntry; webgpu?: HostEntry };
  modules: ModuleEntry[];
  downloads: DownloadEntry[];
  /** A shipped game has none. */
  run?: RunEntry;
}
