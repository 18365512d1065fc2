// What the laptop sends. client/display/parts.py says what each part means.

/**
 * @typedef {"S" | "C" | "D" | "H"} Suit
 * @typedef {"plain" | "muted" | "strong" | "good" | "bad"} Tone
 * @typedef {{rank: string, suit: Suit | null, name: string}} Token A card or a bid.
 * @typedef {Token & {code: string}} Card
 * @typedef {string | (string | Token)[]} Words
 * @typedef {{text: Words, tone: Tone}} Remark
 * @typedef {{id: string, label: Words, tone: Tone}} Button
 * @typedef {{title: string, paragraphs: Words[], isList: boolean}} Passage
 * @typedef {{number: number, speaker: string, text: string, isOurs: boolean}} Numbered
 * @typedef {{game: string, detail: string, totals: {label: string, total: number}[]}} Top
 * @typedef {{name: string, note: Remark, take: Button | null}} Chair
 * @typedef {{chairs: Chair[], status: string, buttons: Button[], bystanders: string[],
 *   trust: string[], terms: Passage}} Lobby
 * @typedef {{name: string, isOurSide: boolean, isAwaited: boolean, isOut: boolean,
 *   notes: Remark[], hidden: number, shown: Card[]}} Seat
 * @typedef {{card: Card, place: number, player: string, isWinning: boolean, note: string}} Played
 * @typedef {{bid: Words, worth: string, declarer: string, trumps: string,
 *   trump: Suit | null}} Contract
 * @typedef {{text: string, filled: number, needed: number, isBidding: boolean}} Tally
 * @typedef {{seats: Seat[], trick: Played[], lastTrick: Played[], contract: Contract | null,
 *   tallies: Tally[], caption: string[]}} Table
 * @typedef {{id: string, card: Card, isChosen: boolean, isFaded: boolean, note: string}} Held
 * @typedef {{id: string, label: Words, suit: Suit | null, note: string, isChosen: boolean,
 *   isFaded: boolean, isStanding: boolean}} Cell
 * @typedef {{title: string, rows: Cell[][], isAuction: boolean, slots: (Card | null)[]}} Picker
 * @typedef {{lines: Remark[], buttons: Button[], instead: string}} Prompt
 * @typedef {{label: Words, cards: Card[], discarded: Card[]}} CardRow
 * @typedef {{title: Words, changes: Remark[], story: Words, hands: CardRow[], note: string}} Score
 * @typedef {{title: Remark, story: string, verdict: Remark}} Result
 * @typedef {{number: number, contract: Words, isMade: boolean | null, changes: number[],
 *   totals: number[]}} SheetLine
 * @typedef {{sides: string[], lines: SheetLine[], note: string}} Sheet
 * @typedef {{name: string, matches: string, won: string, points: string, note: string,
 *   isOurs: boolean}} Standing
 * @typedef {{headings: string[], rows: Standing[], note: string}} Standings
 * @typedef {{columns: Words[], rows: Words[][], notes: Words[]}} ScoreCard
 * @typedef {{title: string, passages: Passage[], scoreCardTitle: string,
 *   scoreCard: ScoreCard | null}} Rules
 * @typedef {{standing: Remark, fingerprint: string[], advice: string, promised: Passage,
 *   notPromised: Passage}} Fairness
 * @typedef {{headline: Remark, details: string[], buttons: Button[], asksUs: boolean}} Seats
 * @typedef {{title: string, paragraphs: string[], buttons: Button[]}} Confirmation
 *
 * @typedef {{top: Top, prompt: Prompt, isSeated: boolean, wantsSeat: boolean,
 *   waiting: string[],
 *   lobby: Lobby | null, table: Table | null, score: Score | null, result: Result | null,
 *   hand: Held[], picker: Picker | null, tip: Words, event: Words, call: string,
 *   seats: Seats | null, confirmation: Confirmation | null, menu: Button[], sheet: Sheet | null,
 *   rules: Rules | null, ranking: Passage | null, fairness: Fairness | null, chat: Numbered[],
 *   notices: Numbered[], standings: Standings | null, hasTranscript: boolean}} Display
 *
 * @typedef {{type: "name", key: string, carrier: string, trust: string, away: string[],
 *   error: string}} AskName
 * @typedef {AskName | {type: "pin", error: string} | {type: "waiting", text: string}
 *   | {type: "replaced"}} Entry
 * @typedef {Entry | {type: "token", token: string} | {type: "display", changes: Partial<Display>}
 *   | {type: "closed", text: string, changes: Partial<Display>} | {type: "pong"}} Message
 */

export {};
