package dev.firesteel.core.data.io;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.HexFormat;

/** Turns the bytes of text files into strings, strictly unless the settings say otherwise. */
public final class TextDecoding {
  /** What to do about text that cannot be decoded or encoded. */
  enum Malformed {
    FAIL,
    REPLACE
  }

  static final Setting<String> ENCODING =
      Setting.string("spark.firesteel.text.encoding", "UTF-8")
          .describedAs(
              "The charset of text inputs: any that is ASCII-compatible. Text is always saved as"
                  + " UTF-8.");
  static final Setting<Malformed> MALFORMED =
      Setting.choice("spark.firesteel.text.malformed", Malformed.FAIL)
          .describedAs(
              "Whether malformed text fails the job, or is replaced as in Spark: by U+FFFD when it"
                  + " is read, and by '?' when it is saved.");

  /** The most that one line or one whole file may hold, which keeps it within a string. */
  static final int MAX_TEXT_BYTES = 1_000_000_000;

  static final int MARK_BYTES = 3;
  static final int LONGEST_MARK_BYTES = 4;

  private final Charset charset;
  private final boolean strict;

  private TextDecoding(Charset charset, boolean strict) {
    this.charset = charset;
    this.strict = strict;
  }

  /** Refuses a charset that is unknown, or in which line ends are not ASCII's. */
  public static TextDecoding of(Settings settings) {
    return new TextDecoding(
        asciiCompatible(settings.get(ENCODING)), settings.get(MALFORMED) == Malformed.FAIL);
  }

  /** Reads a file's whole text, with its line ends but without a byte order mark. */
  public String readWhole(InputFile file) throws IOException {
    if (file.size() > MAX_TEXT_BYTES) {
      throw tooLarge(file);
    }
    byte[] bytes;
    try (InputStream content = Compression.open(file, 0)) {
      bytes = content.readNBytes(MAX_TEXT_BYTES + 1);
    }
    if (bytes.length > MAX_TEXT_BYTES) {
      throw tooLarge(file);
    }
    file.checkUnchanged();
    boolean marked = isMarkedUtf8(file, bytes, bytes.length);
    int start = marked ? MARK_BYTES : 0;
    return (marked ? asUtf8() : this).decode(bytes, start, bytes.length, file, 0);
  }

  /** The decoding of a file whose mark declares that it is UTF-8, whatever the setting is. */
  TextDecoding asUtf8() {
    return new TextDecoding(UTF_8, strict);
  }

  static boolean isMarkedUtf8(InputFile file) throws IOException {
    try (InputStream content = Compression.open(file, 0)) {
      byte[] head = content.readNBytes(LONGEST_MARK_BYTES);
      return isMarkedUtf8(file, head, head.length);
    }
  }

  /** Whether a file's first bytes are UTF-8's byte order mark. The other marks are refused. */
  static boolean isMarkedUtf8(InputFile file, byte[] head, int length) {
    if (startsWith(head, length, 0xff, 0xfe)
        || startsWith(head, length, 0xfe, 0xff)
        || startsWith(head, length, 0, 0, 0xfe, 0xff)) {
      throw new PermanentFailure(
          file.path()
              + " starts with the byte order mark of UTF-16 or UTF-32, which cannot be read as"
              + " text. Save it as UTF-8 (iconv -f UTF-16 -t UTF-8), or decode it yourself from"
              + " binaryFiles.");
    }
    return startsWith(head, length, 0xef, 0xbb, 0xbf);
  }

  /** Decodes a range of a buffer whose first byte is at {@code bufferOffset} in the content. */
  String decode(byte[] buffer, int from, int to, InputFile file, long bufferOffset) {
    // The constructor copies ASCII once, and a Latin-1 string answers indexOf without looking.
    String text = new String(buffer, from, to - from, charset);
    if (strict && text.indexOf('\uFFFD') >= 0) {
      verify(ByteBuffer.wrap(buffer, from, to - from), file, bufferOffset);
    }
    return text;
  }

  /** The bytes that stand for a delimiter in the files. */
  byte[] encode(String delimiter) {
    if (!charset.newEncoder().canEncode(delimiter)) {
      throw new PermanentFailure(
          "The record delimiter cannot be written in "
              + charset.name()
              + ". Change it, or set "
              + ENCODING.key()
              + " to the files' charset.");
    }
    return delimiter.getBytes(charset);
  }

  /** Makes more room for the line that fills a buffer. */
  static byte[] grow(byte[] buffer, InputFile file, long bufferOffset) {
    if (buffer.length > MAX_TEXT_BYTES) {
      throw new PermanentFailure(
          file.path()
              + " has a line of more than "
              + MAX_TEXT_BYTES
              + " bytes at offset "
              + bufferOffset
              + ", too much for one string. Read it as a stream, with binaryFiles.");
    }
    return Arrays.copyOf(buffer, Math.min(2 * buffer.length, MAX_TEXT_BYTES + 1));
  }

  /** Tells a replacement from a U+FFFD that the file really holds. */
  private void verify(ByteBuffer bytes, InputFile file, long bufferOffset) {
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer discarded = CharBuffer.allocate(1024);
    CoderResult result;
    do {
      result = decoder.decode(bytes, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      int at = bytes.position();
      throw new PermanentFailure(
          file.path()
              + " is not "
              + charset.name()
              + " text: it has 0x"
              + HexFormat.of().formatHex(bytes.array(), at, at + result.length())
              + " at byte offset "
              + (bufferOffset + at)
              + (Compression.canCut(file) ? "" : " of its decompressed content")
              + (Compression.bySuffix(file) == Compression.BZIP2
                  ? ", counted from where this task began"
                  : "")
              + ". Set "
              + ENCODING.key()
              + " to the file's charset (such as windows-1252), or set "
              + MALFORMED.key()
              + "=replace to read such bytes as U+FFFD.");
    }
  }

  private static boolean startsWith(byte[] head, int length, int... mark) {
    for (int i = 0; i < mark.length; i++) {
      if (i == length || head[i] != (byte) mark[i]) {
        return false;
      }
    }
    return true;
  }

  private static Charset asciiCompatible(String name) {
    Charset charset;
    try {
      charset = Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          ENCODING.key()
              + " is '"
              + name
              + "', which is not a known charset. Use a name such as UTF-8, ISO-8859-1 or"
              + " windows-1252.",
          e);
    }
    byte[] ascii = new byte[128];
    for (int i = 0; i < ascii.length; i++) {
      ascii[i] = (byte) i;
    }
    if (!new String(ascii, charset).equals(new String(ascii, US_ASCII))) {
      throw new IllegalArgumentException(
          ENCODING.key()
              + " is '"
              + name
              + "', which is not ASCII-compatible, so its files cannot be cut into lines. Convert"
              + " them to UTF-8, or decode them yourself from binaryFiles.");
    }
    return charset;
  }

  private static PermanentFailure tooLarge(InputFile file) {
    return new PermanentFailure(
        file.path()
            + " holds more than "
            + MAX_TEXT_BYTES
            + " bytes, too much for one string. Read it with textFile or binaryFiles.");
  }
}
