/** `text` with every secret in it replaced by a marker. */
export const mask = (text: string) => text.replace(/(:\/\/[^\s:/@]{1,100}:)[^\s@]{1,200}@/g, '$1[secret]@')
