package dev.firesteel.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the cluster's secret: handed over, set, in a named file, or in the home folder. */
public final class Secrets {
  static final Setting<Optional<String>> FILE =
      Setting.optionalString("spark.authenticate.secret.file")
          .describedAs("A text file that holds the secret, if spark.authenticate.secret is unset.");
  static final Setting<Optional<String>> DEFAULT_FILE =
      Setting.optionalString("spark.firesteel.secret.defaultFile")
          .describedAs("Stands in for ~/.firesteel/secret, which the first daemon makes.");

  private static final String HMAC = "HmacSHA256";
  private static final int SHORTEST_SAFE = 20;

  // A program builds its own conf, so no argument leads from a driver's launcher to its context.
  private static volatile @Nullable String inherited;

  private Secrets() {}

  /** For a Master or a Worker: adds the secret, and makes the default file if it has to. */
  public static Settings forDaemon(Settings settings) {
    Logger log = LoggerFactory.getLogger(Secrets.class);
    if (!settings.get(SecurityManager.AUTHENTICATE)) {
      log.warn("spark.authenticate is false: whoever reaches this host can run code on it.");
      return settings;
    }
    String secret = given(settings).orElseGet(() -> SecretFile.readOrMake(defaultFile(settings)));
    if (secret.length() < SHORTEST_SAFE) {
      log.warn("The secret is short enough to guess. `openssl rand -hex 32` prints a good one.");
    }
    return settings.with(SecurityManager.SECRET.key(), secret);
  }

  /**
   * For the main method that wraps a cluster-mode driver: this process's secret from now on,
   * whatever the settings say. It enters no conf and no system property. "" stands for none.
   */
  public static void inherit(String secret) {
    inherited = secret.isEmpty() ? null : secret;
  }

  /** A secret for one purpose, from which the first cannot be worked out: the label's HMAC. */
  public static String derive(String secret, String label) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
      return HexFormat.of().formatHex(mac.doFinal(label.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM lacks " + HMAC, e);
    }
  }

  /** The secret of a client or a driver, which never makes one. */
  static String find(Settings settings) {
    Optional<String> given = given(settings);
    if (given.isPresent()) {
      return given.get();
    }
    Path file = defaultFile(settings);
    if (Files.notExists(file)) {
      throw new IllegalArgumentException(
          "Authentication is on, but there is no secret. Copy ~/.firesteel/secret from the Master's"
              + " host to "
              + file
              + ", or set "
              + FILE.key()
              + " or "
              + SecurityManager.SECRET.key()
              + ".");
    }
    return SecretFile.readPrivate(file);
  }

  /** The secret, if it is to be had without the home folder. */
  static Optional<String> given(Settings settings) {
    String handedOver = inherited;
    if (handedOver != null) {
      return Optional.of(handedOver);
    }
    String secret = settings.get(SecurityManager.SECRET).orElse("");
    if (secret.indexOf('\n') >= 0 || secret.indexOf('\r') >= 0) {
      throw new IllegalArgumentException(SecurityManager.SECRET.key() + " must be one line.");
    }
    if (!secret.isEmpty()) {
      return Optional.of(secret);
    }
    String file = settings.get(FILE).orElse("");
    return file.isBlank() ? Optional.empty() : Optional.of(SecretFile.readNamed(Path.of(file)));
  }

  private static Path defaultFile(Settings settings) {
    String home = System.getenv().getOrDefault("HOME", "");
    Path folder = Path.of(home.isBlank() ? System.getProperty("user.home") : home, ".firesteel");
    return settings.get(DEFAULT_FILE).map(Path::of).orElse(folder.resolve("secret"));
  }
}
