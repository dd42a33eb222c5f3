package dev.firesteel.monitoring.status;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.core.env.UnknownSettings;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Decides which values of settings and properties may be shown in the web UI and the event log.
 * Credentials go by too many names to list, so a value is hidden unless it is known to be harmless.
 */
public final class Redaction {
  private static final Setting<Optional<String>> ALSO_SHOWN =
      Setting.optionalString("spark.firesteel.redaction.show")
          .describedAs(
              "A regular expression for further names whose values the web UI and the event log may show.");

  private static final String HIDDEN = "*********(redacted)";

  /** Properties of the JVM and of jobs. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "java\\.(class\\.version|home|io\\.tmpdir|library\\.path|(runtime|specification|vendor|version|vm)(\\..*)?)"
              + "|os\\.(arch|name|version)|user\\.(country|dir|home|language|name|timezone)"
              + "|(file|native|stderr|stdout|sun\\.jnu)\\.encoding|(file|line|path)\\.separator"
              + "|spark\\.(job\\.(description|tags)|jobGroup\\.id|scheduler\\.pool)|callSite\\.short"
              + "|spark\\.\\w+\\.resource\\.[^.]+\\.amount");

  /** Among the engine's own settings, those that hold a credential or any text of the user's. */
  private static final Pattern RISKY =
      Pattern.compile("(?i)secret|passw|token|credential|key(?!tab|Store(Type)?$)|options$|regex$");

  private static final Pattern URL_WITH_LOGIN_OR_QUERY = Pattern.compile("(?s)://.*[@?;]");
  private static final Pattern PASSWORD_IN_URL = Pattern.compile("(://[^\\s/:@\"]*+:)[^\\s/\"]+@");

  private final Settings settings;
  private final Set<String> declared = Set.copyOf(UnknownSettings.knownKeys());
  private final Predicate<String> alsoShown;

  /** Throws if the settings hold a bad regular expression. */
  public Redaction(Settings settings) {
    this.settings = settings;
    alsoShown =
        settings
            .get(ALSO_SHOWN)
            .map(regex -> Pattern.compile(regex).asPredicate())
            .orElse(name -> false);
    apply(Map.of());
  }

  /** For names and error messages, which are shown. */
  public static String withoutPasswordsInUrls(String text) {
    return text.contains("://") ? PASSWORD_IN_URL.matcher(text).replaceAll("$1*********@") : text;
  }

  /** Sorted by name. {@code spark.redaction.regex} hides even what is thought harmless. */
  public Map<String, String> apply(Map<String, String> values) {
    Map<String, String> shown = new TreeMap<>(SecurityManager.redact(values, settings));
    shown.replaceAll((name, value) -> isHarmless(name, value) ? value : HIDDEN);
    return shown;
  }

  private boolean isHarmless(String name, String value) {
    if (value.equals("true") || value.equals("false")) {
      return true;
    }
    boolean known =
        HARMLESS.matcher(name).matches()
            || (declared.contains(name) && !RISKY.matcher(name).find());
    return (known || alsoShown.test(name)) && !URL_WITH_LOGIN_OR_QUERY.matcher(value).find();
  }
}
