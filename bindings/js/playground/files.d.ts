// serve.js bundles the first two as their text, the third as its bytes, and the others as their
// addresses.
declare module "*.obj" {
  const text: string;
  export default text;
}
declare module "*.txt" {
  const text: string;
  export default text;
}
declare module "*.baked" {
  const bytes: Uint8Array;
  export default bytes;
}
declare module "*.wasm" {
  const address: string;
  export default address;
}
declare module "*/draco_wasm_wrapper.js" {
  const address: string;
  export default address;
}
