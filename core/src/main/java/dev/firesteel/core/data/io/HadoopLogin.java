package dev.firesteel.core.data.io;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Whom this JVM acts as towards Hadoop. Nothing of Hadoop's loads unless that has been asked. */
public final class HadoopLogin {
  public static final Setting<String> PRINCIPAL =
      Setting.string("spark.kerberos.principal", "")
          .alsoNamed("spark.yarn.principal")
          .describedAs("The Kerberos principal that the driver logs in as, with the keytab.");
  public static final Setting<String> KEYTAB =
      Setting.string("spark.kerberos.keytab", "")
          .alsoNamed("spark.yarn.keytab")
          .describedAs(
              "The file with that principal's keys. Without it, the ticket cache is used.");
  public static final Setting<String> PROXY_USER =
      Setting.string("spark.firesteel.proxyUser", "")
          .describedAs("The user on whose behalf the application uses Hadoop: `--proxy-user`.");
  public static final Setting<List<String>> FILE_SYSTEMS =
      Setting.list("spark.kerberos.access.hadoopFileSystems")
          .alsoNamed("spark.yarn.access.hadoopFileSystems", "spark.yarn.access.namenodes")
          .describedAs("File systems whose delegation tokens are obtained before their first use.");

  /** The bridge module's part. Hadoop has one user for a JVM, whatever contexts there are. */
  public interface Provider {
    void logIn(Settings settings);

    /** From now on this JVM acts as a driver's user, with the tokens that it has shared. */
    void actWith(byte[] tokens);
  }

  private HadoopLogin() {}

  /**
   * Logs in with the keytab, or becomes the proxy user, if the settings name one and that has not
   * happened yet.
   *
   * @throws IllegalArgumentException with a message for the user, if it fails
   */
  public static void perform(Settings settings) {
    if (namesUser(settings)) {
      provider().logIn(settings);
    }
  }

  public static Provider provider() {
    return HadoopBridge.load(
        Provider.class, HadoopLogin.class.getClassLoader(), "Kerberos, or a proxy user,");
  }

  /** For settings that go to executors. */
  public static boolean leadsToKeytab(String key) {
    return key.equals(KEYTAB.key()) || KEYTAB.alternateKeys().contains(key);
  }

  /** Whether it is worth loading Hadoop to find out who the user is. It errs towards yes. */
  static boolean mayMatter(Settings settings, ClassLoader userClasses) {
    if (namesUser(settings)) {
      return true;
    }
    Optional<String> method = settings.raw("spark.hadoop.hadoop.security.authentication");
    try {
      return (method.isPresent()
              ? !method.get().strip().equalsIgnoreCase("simple")
              : siteMayUseKerberos(userClasses))
          && HadoopBridge.isInstalled(userClasses);
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static boolean namesUser(Settings settings) {
    return !(settings.get(PRINCIPAL) + settings.get(KEYTAB) + settings.get(PROXY_USER)).isBlank();
  }

  private static boolean siteMayUseKerberos(ClassLoader userClasses) throws IOException {
    for (String variable : List.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")) {
      String folder = System.getenv().getOrDefault(variable, "");
      Path site = Path.of(folder, "core-site.xml");
      if (!folder.isBlank() && Files.isReadable(site) && mayUseKerberos(site.toUri().toURL())) {
        return true;
      }
    }
    URL onClassPath = userClasses.getResource("core-site.xml");
    return onClassPath != null && mayUseKerberos(onClassPath);
  }

  private static boolean mayUseKerberos(URL site) throws IOException {
    try (InputStream in = site.openStream()) {
      String xml = new String(in.readAllBytes(), StandardCharsets.UTF_8).toLowerCase(Locale.ROOT);
      return xml.contains("kerberos") || xml.contains("xinclude");
    }
  }
}
