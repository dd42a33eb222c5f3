package dev.firesteel.deploy.daemon;

import dev.firesteel.common.Sizes;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads a file like {@code spark-defaults.conf}: UTF-8, in the syntax of Java properties. */
public final class PropertiesFile {
  static final int MAX_BYTES = 4 << 20;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private PropertiesFile() {}

  /** Throws an {@link IllegalArgumentException} that names the file and what is wrong. */
  public static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    if (!Files.isRegularFile(file)) {
      throw refusal(file, "does not exist, or is not a regular file.");
    }
    if (file.toFile().length() > MAX_BYTES) {
      throw refusal(file, "is larger than " + Sizes.format(MAX_BYTES) + ". Is it the right file?");
    }
    try {
      String text = Files.readString(file);
      properties.load(new StringReader(text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0)));
    } catch (CharacterCodingException e) {
      throw refusal(file, "is not UTF-8 text. Save it as UTF-8.");
    } catch (IllegalArgumentException e) {
      throw refusal(
          file,
          "has a backslash and a 'u' with no character code after them. Double the backslash.");
    } catch (IOException e) {
      throw refusal(file, "cannot be read: " + e);
    }
    Map<String, String> values = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      values.put(key, properties.getProperty(key).strip());
    }
    return values;
  }

  private static IllegalArgumentException refusal(Path file, String problem) {
    return new IllegalArgumentException("The properties file " + file + " " + problem);
  }
}
