package dev.firesteel.common;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Who a process claims to be when it connects, and whom it lets in.
 *
 * <p>Drivers, Masters and Workers hold the cluster's secret. An executor holds only its
 * application's, which is derived from the cluster's and opens nothing but that application.
 */
@Public
public final class SecurityManager {
  public static final Setting<Boolean> AUTHENTICATE =
      Setting.bool("spark.authenticate", true)
          .describedAs("Whether every connection must prove that it knows the secret.");
  public static final Setting<Optional<String>> SECRET =
      Setting.optionalString("spark.authenticate.secret")
          .describedAs(
              "The cluster's secret. If unset, it is read from a file; local masters make a random one.");
  public static final Setting<Boolean> SECRET_IS_RANDOM =
      Setting.bool("spark.authenticate.secret.random", false)
          .describedAs(
              "Set by a process that made a secret for itself alone, and so may log its token.");
  static final Setting<Optional<String>> REDACTION =
      Setting.optionalString("spark.redaction.regex")
          .describedAs("Further keys and values to hide, beside secrets, passwords and tokens.");

  /** The id that goes with the cluster's secret. */
  public static final String CLUSTER_ID = "sparkSaslUser";

  private static final String TOKEN_LABEL = "\0HTTP token"; // No application has this id.
  private static final String REDACTED = "*********(redacted)";
  private static final int SECRET_BYTES = 24;
  private static final List<String> SECRET_WORDS =
      List.of("secret", "password", "token", "access.key", "accesskey", "account.key");

  /** An id and the secret that proves it. */
  public record Credentials(String id, String secret) {
    @Override
    public String toString() {
      return id;
    }
  }

  private final boolean enabled;
  private final Credentials own;
  private final AtomicReference<Credentials> application;
  private final boolean presentsApplication;

  /** For a holder of the cluster's secret, which {@link Secrets} finds. */
  public SecurityManager(Settings settings) {
    this(
        settings,
        new Credentials(CLUSTER_ID, settings.get(AUTHENTICATE) ? Secrets.find(settings) : ""));
  }

  private SecurityManager(Settings settings, Credentials own) {
    this(settings.get(AUTHENTICATE), own, new AtomicReference<>(own), false);
    UnsupportedSecurity.refuse(settings);
    if (enabled && own.secret().isEmpty()) {
      throw new IllegalArgumentException("Authentication is on, but there is no secret.");
    }
  }

  private SecurityManager(
      boolean enabled,
      Credentials own,
      AtomicReference<Credentials> application,
      boolean presentsApplication) {
    this.enabled = enabled;
    this.own = own;
    this.application = application;
    this.presentsApplication = presentsApplication;
  }

  /** For an executor, which presents and accepts only its application's id. */
  public static SecurityManager forApplication(
      Settings settings, String appId, String applicationSecret) {
    return new SecurityManager(settings, new Credentials(appId, applicationSecret));
  }

  /** Adds the secret that was given, or else a random one. The home folder is left alone. */
  public static Settings withSecret(Settings settings) {
    if (!settings.get(AUTHENTICATE)) {
      return settings;
    }
    Optional<String> given = Secrets.given(settings);
    return given.isPresent()
        ? settings.with(SECRET.key(), given.get())
        : withRandomSecret(settings);
  }

  /** Replaces any secret that was given. */
  public static Settings withRandomSecret(Settings settings) {
    return settings
        .with(SECRET.key(), Entropy.hex(SECRET_BYTES))
        .with(SECRET_IS_RANDOM.key(), "true");
  }

  /** Whether a setting opens the cluster, or leads to what does. Not even executors get these. */
  public static boolean isClusterSecret(String key) {
    return key.startsWith(SECRET.key())
        || key.equals(Secrets.DEFAULT_FILE.key())
        || (key.startsWith("spark.kubernetes.authenticate.") && key.endsWith(".oauthToken"));
  }

  /**
   * Whether a setting must be neither stored nor sent to a Master: the secret, and keys' passwords.
   */
  public static boolean isSecret(String key) {
    return isClusterSecret(key) || (key.startsWith("spark.ssl.") && key.endsWith("Password"));
  }

  /** Values fit to be shown: one is hidden if it or its key suggests a credential. */
  public static Map<String, String> redact(Map<String, String> values, Settings settings) {
    Predicate<String> hides = text -> isSensitive(text) || hasLoginInUrl(text);
    Optional<String> regex = settings.get(REDACTION);
    if (regex.isPresent()) {
      hides = hides.or(Pattern.compile(regex.get()).asPredicate());
    }
    Map<String, String> shown = new TreeMap<>();
    for (Map.Entry<String, String> entry : values.entrySet()) {
      boolean hidden = hides.test(entry.getKey()) || hides.test(entry.getValue());
      shown.put(entry.getKey(), hidden ? REDACTED : entry.getValue());
    }
    return shown;
  }

  private static boolean hasLoginInUrl(String text) {
    return text.contains("@") && Pattern.compile("://[^/@:]*:[^/@]*@").matcher(text).find();
  }

  /** Whether a setting's name suggests a credential, which tasks may need but nobody may see. */
  public static boolean isSensitive(String key) {
    String lowerCase = key.toLowerCase(Locale.ROOT);
    for (String word : SECRET_WORDS) {
      if (lowerCase.contains(word)) {
        return true;
      }
    }
    return false;
  }

  public boolean isAuthenticationEnabled() {
    return enabled;
  }

  /** The HMAC of the id under the cluster's secret, or "" with authentication off. */
  public String applicationSecret(String appId) {
    return derive(appId);
  }

  /** What HTTP listeners ask for, or "" with authentication off. It opens no RPC connection. */
  public String httpToken() {
    return derive(TOKEN_LABEL);
  }

  private String derive(String label) {
    return enabled ? Secrets.derive(own.secret(), label) : "";
  }

  /** On a driver: from now on, also accepts the executors of its one application. */
  public void admitApplication(String appId) {
    application.set(new Credentials(appId, applicationSecret(appId)));
  }

  /**
   * A view for connecting to executors, which do not know the cluster's secret. It presents the
   * admitted application's id as soon as there is one. On an executor it changes nothing.
   */
  public SecurityManager asApplication() {
    return new SecurityManager(enabled, own, application, true);
  }

  /** What this process presents when it connects. */
  public Credentials credentials() {
    return presentsApplication ? admitted() : own;
  }

  /** The secret that a peer with this id has to know, if the id is accepted at all. */
  public Optional<String> secretOf(String id) {
    Credentials candidate = id.equals(own.id()) ? own : admitted();
    return id.equals(candidate.id()) ? Optional.of(candidate.secret()) : Optional.empty();
  }

  private Credentials admitted() {
    return Objects.requireNonNull(application.get());
  }
}
