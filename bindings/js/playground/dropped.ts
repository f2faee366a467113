// The files that the player drops or picks, with their paths.

/** By path, with `/` between folders. */
export type Files = Map<string, File>;

// Above any level's folder. It ends the reading of a whole disk.
const maxFiles = 10_000;

async function addEntry(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.isFile) {
    if (files.size === maxFiles) throw new Error(`there are more than ${maxFiles} files`);
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  // A folder's entries come in batches.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let batch = await next(); batch.length > 0; batch = await next()) {
    for (const child of batch) await addEntry(child, files);
  }
}

export function pickedFiles(list: Iterable<File>): Files {
  return new Map([...list].map((file) => [file.name, file]));
}

/** Reads folders too. Call it within the drop event, after which the browser empties `transfer`. */
export async function droppedFiles(transfer: DataTransfer): Promise<Files> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return pickedFiles(transfer.files);
  const files: Files = new Map();
  for (const entry of entries) if (entry) await addEntry(entry, files);
  return files;
}
