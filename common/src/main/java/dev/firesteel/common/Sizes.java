package dev.firesteel.common;

/** Reads and writes sizes such as {@code 512m}. */
public final class Sizes {
  static final String GRAMMAR =
      "a whole number of b, k, m, g, t or p below 8192p, such as 64k, 512m or 2g";

  private Sizes() {}

  /**
   * Returns bytes. A number with no suffix counts in the unit {@code bare}.
   *
   * @throws NumberFormatException if the text is not a size
   */
  public static long parse(String text, ByteUnit bare) {
    try {
      Quantity quantity = Quantity.parse(text);
      if (quantity.amount() < 0) {
        throw new NumberFormatException();
      }
      return unitOf(quantity.suffix(), bare).toBytes(quantity.amount());
    } catch (NumberFormatException | ArithmeticException e) {
      throw new NumberFormatException("'" + text + "' is not a size. Give " + GRAMMAR + ".");
    }
  }

  /** Writes a size for people to read, such as {@code 2.0 MiB}. */
  public static String format(long bytes) {
    ByteUnit[] units = ByteUnit.values();
    for (int i = units.length - 1; i > 0; i--) {
      if (bytes >= units[i].bytes()) {
        long tenths = Math.round(10.0 * bytes / units[i].bytes());
        return tenths / 10 + "." + tenths % 10 + " " + units[i];
      }
    }
    return bytes + ".0 B";
  }

  private static ByteUnit unitOf(String suffix, ByteUnit bare) {
    return switch (suffix) {
      case "" -> bare;
      case "b" -> ByteUnit.BYTE;
      case "k", "kb", "ki", "kib" -> ByteUnit.KiB;
      case "m", "mb", "mi", "mib" -> ByteUnit.MiB;
      case "g", "gb", "gi", "gib" -> ByteUnit.GiB;
      case "t", "tb", "ti", "tib" -> ByteUnit.TiB;
      case "p", "pb", "pi", "pib" -> ByteUnit.PiB;
      default -> throw new NumberFormatException();
    };
  }
}
