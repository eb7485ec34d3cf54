const MAX_COMPLAINT_CHARS = 600

const PACE = new RegExp(
  [
    String.raw`\b(?:(?:so|too|this|that|how|very|really) (?:slow|long)|tak(?:es|ing|en) (?:forever|ages|hours|a while)|hurry|faster|speed (?:it |this |things )?up|(?:for|been) (?:hours|an hour)|in circles|still not (?:done|finished)|wasting)`,
    String.raw`\b(?:langsam|dauert|schneller|lent[aeo]?s?\b|trop long|plus vite|tard(?:a|as|ando)\b|demor|m[aá]s r[aá]pido|mais r[aá]pido|troppo tempo|traag|te lang|sneller|långsam|wolno|szybciej|pomal|yavaş|lambat|lama sekali|chậm)`,
    'długo|lâu quá|медленн|долго|быстрее|повільн|довго|遅|時間がかか|早くして|急いで|慢|太久|[这這][么麼]久|快[点點]|느려|느리|오래 걸|빨리|بطي|بسرعة|איטי|לאט|धीम|धीरे|जल्दी|ช้า',
  ].join('|'),
  'i',
)

/** Whether a short message has words about pace. The judge, which reads any language, decides what they mean. */
export const speaksOfPace = (text: string) => text.length <= MAX_COMPLAINT_CHARS && PACE.test(text)
