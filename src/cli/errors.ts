/** Something the user can mend. It is printed without a stack, and the exit code is 2. */
export class UserError extends Error {}
