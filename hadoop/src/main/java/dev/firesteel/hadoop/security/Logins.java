package dev.firesteel.hadoop.security;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.HadoopLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosUtil;

/** Sets this JVM's login user: by a keytab, by the ticket cache, or as a proxy for another. */
public final class Logins {
  static final String AUTHENTICATION = CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTHENTICATION;
  static final String KRB5_PROPERTY = "java.security.krb5.conf";

  private Logins() {}

  public static boolean usesKerberos(Configuration configuration) {
    return !configuration.getTrimmed(AUTHENTICATION, "simple").equalsIgnoreCase("simple");
  }

  public static boolean isKerberosOn() {
    return UserGroupInformation.isInitialized() && UserGroupInformation.isSecurityEnabled();
  }

  /** Hadoop reads only its class path for this, and not what a program or a setting says. */
  public static synchronized void configure(Configuration configuration) {
    if (usesKerberos(configuration)) {
      boolean wasOn = isKerberosOn();
      turnKerberosOn(configuration);
      if (!wasOn) {
        logInAgain();
      }
    }
  }

  static void turnKerberosOn(Configuration configuration) {
    Configuration renewing = new Configuration(configuration);
    renewing.setBoolean(
        CommonConfigurationKeysPublic.HADOOP_KERBEROS_KEYTAB_LOGIN_AUTORENEWAL_ENABLED, true);
    try {
      UserGroupInformation.setConfiguration(renewing);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Hadoop's configuration asks for Kerberos, but: "
              + e.getMessage()
              + ". Set default_realm in /etc/krb5.conf, or in the file that KRB5_CONFIG names.",
          e);
    }
    SecurityUtil.setConfiguration(renewing);
  }

  /** kinit goes by this variable, and Java by a property. Java reads only one file. */
  public static void followKrb5Variable() {
    String first =
        StringUtils.substringBefore(System.getenv().getOrDefault("KRB5_CONFIG", ""), ":");
    if (!first.isBlank() && System.getProperty(KRB5_PROPERTY) == null) {
      System.setProperty(KRB5_PROPERTY, first);
    }
  }

  /** As {@link HadoopLogin#perform}. */
  public static synchronized void logIn(Settings settings, Configuration configuration) {
    String principal = settings.get(HadoopLogin.PRINCIPAL).strip();
    String proxyUser = settings.get(HadoopLogin.PROXY_USER).strip();
    Optional<Path> keytab = keytab(settings);
    configure(configuration);
    try {
      if (keytab.isPresent()) {
        logInWith(keytab.get(), principal);
      } else if (!proxyUser.isEmpty()) {
        actFor(proxyUser);
      }
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "Cannot log in: " + ExceptionUtils.getRootCause(e).getMessage(), e);
    }
  }

  /** Throws if the settings that name the user do not go together. */
  public static Optional<Path> keytab(Settings settings) {
    String keytab = settings.get(HadoopLogin.KEYTAB).strip();
    if (keytab.isEmpty() != settings.get(HadoopLogin.PRINCIPAL).isBlank()) {
      throw new IllegalArgumentException(
          "Give both --principal and --keytab (spark.kerberos.principal and .keytab), or neither.");
    }
    if (!keytab.isEmpty() && !settings.get(HadoopLogin.PROXY_USER).isBlank()) {
      throw new IllegalArgumentException(
          "Give only one of --proxy-user and --principal, or the proxy user's program could read"
              + " the keytab. Run kinit -kt KEYTAB PRINCIPAL, and then submit with --proxy-user.");
    }
    return keytab.isEmpty()
        ? Optional.empty()
        : Optional.of(Path.of(keytab.replaceFirst("^(file|local):", "")).toAbsolutePath());
  }

  /** The settings for submitting a cluster-mode driver, which finds a local: keytab on its host. */
  public static Settings ofSubmitter(Settings settings) {
    return keytab(settings).isPresent()
            && settings.get(HadoopLogin.KEYTAB).strip().startsWith("local:")
        ? settings.with(HadoopLogin.KEYTAB.key(), "").with(HadoopLogin.PRINCIPAL.key(), "")
        : settings;
  }

  public static void putKeytab(Map<String, String> settings, Path keytab) {
    settings.put(HadoopLogin.KEYTAB.key(), keytab.toString());
  }

  /** A login without Kerberos has not looked into the ticket cache. A proxy user stays one. */
  private static void logInAgain() {
    try {
      UserGroupInformation earlier = UserGroupInformation.getLoginUser();
      if (!UserGroupInformation.getRealUserOrSelf(earlier).hasKerberosCredentials()) {
        UserGroupInformation.setLoginUser(null);
        if (earlier.getRealUser() != null) {
          actFor(earlier.getUserName());
        }
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static void logInWith(Path keytab, String principal) throws IOException {
    if (!UserGroupInformation.isSecurityEnabled()) {
      throw new IllegalArgumentException(
          "There is a keytab, but Hadoop's configuration does not set "
              + AUTHENTICATION
              + " to kerberos. Set HADOOP_CONF_DIR to the folder of the cluster's core-site.xml.");
    }
    String fullName =
        principal.contains("@")
            ? principal
            : principal + "@" + KerberosUtil.getDefaultRealmProtected();
    UserGroupInformation present = UserGroupInformation.getLoginUser();
    if (present.isFromKeytab() && present.getUserName().equals(fullName)) {
      return;
    }
    requireKeyOf(fullName, keytab);
    try {
      UserGroupInformation.loginUserFromKeytab(fullName, keytab.toString());
    } catch (IOException e) {
      throw new IllegalArgumentException(
          ("Cannot log in as %s with the keytab %s: %s. Either its keys are not the KDC's, as after"
                  + " a change of password, or the KDC is out of reach. kinit -kt tells which.")
              .formatted(fullName, keytab, ExceptionUtils.getRootCause(e).getMessage()),
          e);
    }
  }

  /** Whatever is wrong with the file, the JDK says only that it cannot obtain a password. */
  private static void requireKeyOf(String principal, Path keytab) {
    if (!Files.isRegularFile(keytab) || !Files.isReadable(keytab)) {
      throw new IllegalArgumentException(
          "The keytab "
              + keytab
              + (Files.exists(keytab)
                  ? " is no file that this user can read."
                  : " does not exist."));
    }
    List<String> held;
    try {
      held = List.of(KerberosUtil.getPrincipalNames(keytab.toString(), Pattern.compile(".*")));
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(keytab + " is not a keytab.", e);
    }
    if (!held.contains(principal)) {
      throw new IllegalArgumentException(
          "The keytab %s has no key for %s. It has keys for %s."
              .formatted(keytab, principal, held));
    }
  }

  /** As the login user, not within {@code doAs}, which the threads of a pool would escape. */
  private static void actFor(String name) throws IOException {
    UserGroupInformation present = UserGroupInformation.getLoginUser();
    // A driver in a container may be that user already.
    if (!present.getUserName().equals(name)) {
      UserGroupInformation.setLoginUser(
          UserGroupInformation.createProxyUser(
              name, UserGroupInformation.getRealUserOrSelf(present)));
    }
  }
}
