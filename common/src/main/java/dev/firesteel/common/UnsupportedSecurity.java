package dev.firesteel.common;

import java.util.List;

/** Spark's protections that Firesteel lacks. Asking for one is an error, never ignored. */
final class UnsupportedSecurity {
  private static final List<String> SWITCHES =
      List.of(
          "spark.acls.enable",
          "spark.history.ui.acls.enable",
          "spark.io.encryption.enabled",
          "spark.ssl.rpc.needClientAuth");
  private static final List<String> VALUES =
      List.of(
          "spark.authenticate.secret.driver.file",
          "spark.authenticate.secret.executor.file",
          "spark.master.rest.filters",
          "spark.ui.filters");

  private UnsupportedSecurity() {}

  static void refuse(Settings settings) {
    if (!settings.get(SecurityManager.AUTHENTICATE) && Encryption.isAskedEverywhere(settings)) {
      throw new IllegalArgumentException(
          "Encrypted RPC rests on the secret, so it needs spark.authenticate to be true.");
    }
    for (String key : settings.asMap().keySet()) {
      boolean asked =
          isSwitch(key)
              ? settings.get(Setting.bool(key, false))
              : isValue(key) && !settings.raw(key).orElseThrow().isBlank();
      if (asked) {
        throw new IllegalArgumentException(
            key
                + " asks for a protection that Firesteel does not implement. Remove the setting"
                + " to run without it.");
      }
    }
  }

  private static boolean isSwitch(String key) {
    return SWITCHES.contains(key) || isSsl(key, ".trustStoreReloadingEnabled");
  }

  private static boolean isValue(String key) {
    return VALUES.contains(key) || isSsl(key, ".privateKeyPassword");
  }

  private static boolean isSsl(String key, String ending) {
    return key.startsWith("spark.ssl.") && key.endsWith(ending);
  }
}
