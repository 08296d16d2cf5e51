// Passes a program's output on, in amounts that a page can take.

const [HEAD_LENGTH, TAIL_LENGTH, MOST_MESSAGES_PER_SECOND] = [100_000, 20_000, 200];

/** The start of a long output is sent as it comes, and its end once the program has ended. */
export class Output {
    #decoder = new TextDecoder();
    #length = 0;
    #waiting = '';
    #tail = '';
    #second = {number: 0, messages: 0};

    /** @param {(text: string) => void} send */
    constructor(send) {
        this.send = send;
    }

    /** @param {Uint8Array} bytes */
    add(bytes) {
        const text = this.#decoder.decode(bytes, {stream: true});
        const room = Math.max(0, HEAD_LENGTH - this.#length);
        this.#length += text.length;
        this.#waiting += text.slice(0, room);
        this.#tail += text.slice(room);
        if (this.#tail.length > 2 * TAIL_LENGTH) this.#tail = this.#tail.slice(-TAIL_LENGTH);

        const number = Math.floor(performance.now() / 1000);
        if (number !== this.#second.number) this.#second = {number, messages: 0};
        if (this.#waiting && this.#second.messages++ < MOST_MESSAGES_PER_SECOND) {
            this.send(this.#waiting);
            this.#waiting = '';
        }
    }

    finish() {
        const missing = this.#length - HEAD_LENGTH - this.#tail.length;
        const gap = missing > 0 ? `\n[${missing} characters are left out here.]\n` : '';
        this.send(this.#waiting + gap + this.#tail);
    }
}
