package dev.firesteel.examples;

/** Checks an example's arguments, and ends it with its usage message if they do not fit. */
record Usage(String text) {
  void require(boolean argumentsFit) {
    if (!argumentsFit) {
      System.err.println("Usage: " + text);
      System.exit(2);
    }
  }

  /** Returns the positive number at an index, or the default if the arguments end before it. */
  int positive(String[] args, int index, int byDefault) {
    if (index >= args.length) {
      return byDefault;
    }
    require(args[index].matches("[1-9][0-9]{0,8}"));
    return Integer.parseInt(args[index]);
  }
}
