package dev.firesteel.core.env;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/**
 * Tells users about {@code spark.*} keys that nothing here reads.
 *
 * <p>The known keys come from a resource that {@code dev/bin/update-settings} writes, so that no
 * declaring class has to load. A part in angle brackets, as in {@code spark.executorEnv.<NAME>},
 * stands for any text.
 */
public final class UnknownSettings {
  private static final String RESOURCE = "known-keys.txt";
  private static final int MOST_TYPING_ERRORS = 2;

  private final List<String> known;

  UnknownSettings(List<String> known) {
    this.known = known;
  }

  /** Logs one warning that lists them all, or nothing. */
  public static void warnAbout(Settings settings) {
    List<String> unknown = new UnknownSettings(knownKeys()).describe(settings);
    if (!unknown.isEmpty()) {
      LoggerFactory.getLogger(UnknownSettings.class)
          .warn("These settings have no effect in Firesteel: {}", String.join(", ", unknown));
    }
  }

  /** The key of every setting that is declared, in any module. */
  public static List<String> knownKeys() {
    try (InputStream keys = UnknownSettings.class.getResourceAsStream(RESOURCE)) {
      byte[] bytes = Objects.requireNonNull(keys, RESOURCE).readAllBytes();
      return List.of(new String(bytes, UTF_8).replace("\r", "").split("\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> describe(Settings settings) {
    List<String> unknown = new ArrayList<>();
    for (String key : settings.asMap().keySet()) {
      if (key.startsWith("spark.") && !isKnown(withoutSslNamespace(key))) {
        unknown.add(key + suggestionFor(key));
      }
    }
    return unknown;
  }

  private static String withoutSslNamespace(String key) {
    return key.startsWith("spark.ssl.")
        ? key.replaceFirst("\\.(rpc|ui|standalone|historyServer)\\.", ".")
        : key;
  }

  private boolean isKnown(String key) {
    for (String candidate : known) {
      int open = candidate.indexOf('<');
      boolean matches =
          open < 0
              ? key.equals(candidate)
              : key.startsWith(candidate.substring(0, open))
                  && key.endsWith(candidate.substring(candidate.indexOf('>') + 1));
      if (matches) {
        return true;
      }
    }
    return false;
  }

  // Its successor lives in commons-text, a jar that nothing else here needs.
  @SuppressWarnings("deprecation")
  private String suggestionFor(String key) {
    String suggestion = "";
    int fewestErrors = MOST_TYPING_ERRORS + 1;
    for (String candidate : known) {
      int errors =
          StringUtils.getLevenshteinDistance(
              key.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT), MOST_TYPING_ERRORS);
      if (errors >= 0 && errors < fewestErrors) {
        fewestErrors = errors;
        suggestion = " (did you mean " + candidate + "?)";
      }
    }
    return suggestion;
  }
}
