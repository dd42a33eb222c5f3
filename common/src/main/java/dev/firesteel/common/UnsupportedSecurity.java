package dev.firesteel.common;

import java.util.List;

/** Spark's protections that Firesteel lacks. Asking for one is an error, never ignored. */
final class UnsupportedSecurity {
  private static final List<String> SWITCHES =
      List.of(
          "spark.acls.enable",
          "spark.authenticate.enableSaslEncryption",
          "spark.io.encryption.enabled",
          "spark.network.crypto.enabled",
          "spark.network.sasl.serverAlwaysEncrypt");
  private static final List<String> VALUES =
      List.of(
          "spark.authenticate.secret.driver.file",
          "spark.authenticate.secret.executor.file",
          "spark.kerberos.keytab",
          "spark.kerberos.principal",
          "spark.master.rest.filters",
          "spark.ui.filters");

  private UnsupportedSecurity() {}

  static void refuse(Settings settings) {
    for (String key : settings.asMap().keySet()) {
      boolean asked =
          isSwitch(key)
              ? settings.get(Setting.bool(key, false))
              : VALUES.contains(key) && !settings.raw(key).orElseThrow().isBlank();
      if (asked) {
        throw new IllegalArgumentException(
            key
                + " asks for a protection that Firesteel does not implement. Remove the setting"
                + " to run without it.");
      }
    }
  }

  private static boolean isSwitch(String key) {
    return SWITCHES.contains(key) || (key.startsWith("spark.ssl.") && key.endsWith(".enabled"));
  }
}
