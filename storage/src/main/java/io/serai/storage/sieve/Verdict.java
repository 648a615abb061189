package io.serai.storage.sieve;

/** Which of some rows pass a test. */
enum Verdict {
  NONE,
  /** Or it is not known. */
  SOME,
  ALL;

  static Verdict of(boolean passes) {
    return passes ? ALL : NONE;
  }

  /** The verdict on these rows together with others. */
  Verdict with(Verdict others) {
    return this == others ? this : SOME;
  }
}
