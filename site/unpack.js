// The runtime's files are compressed by the build, because not every host compresses large files.
export const unpack = (blob, type) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
