/** Numbers the classes of labels and predictions, alike in every file. */

/** A label or a prediction in a form that compares well: a number by its value, and True and False as 1 and 0. */
export type Class = string | number;

export class ClassNumbers {
  readonly names: string[] = [];
  private readonly numbers = new Map<Class, number>();

  numberOf(value: Class): number {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.names.length;
      this.names.push(String(value));
      this.numbers.set(value, number);
    }
    return number;
  }
}
