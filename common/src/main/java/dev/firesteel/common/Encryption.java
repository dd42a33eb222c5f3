package dev.firesteel.common;

import java.util.List;

/** The settings that say which RPC and block connections use TLS. */
public final class Encryption {
  private static final String AS_LOOPBACK = "Has the effect of spark.firesteel.tls.loopback.";

  static final Setting<Boolean> LOOPBACK =
      Setting.bool("spark.firesteel.tls.loopback", false)
          .describedAs("Whether connections on loopback use TLS too, as all others do.");
  static final Setting<Boolean> CRYPTO =
      Setting.bool("spark.network.crypto.enabled", false).describedAs(AS_LOOPBACK);
  static final Setting<Boolean> SASL_CLIENT =
      Setting.bool("spark.authenticate.enableSaslEncryption", false).describedAs(AS_LOOPBACK);
  static final Setting<Boolean> SASL_SERVER =
      Setting.bool("spark.network.sasl.serverAlwaysEncrypt", false).describedAs(AS_LOOPBACK);
  public static final Setting<Boolean> RPC_CERTIFICATES =
      Setting.bool("spark.ssl.rpc.enabled", false)
          .describedAs("Whether all RPC and block traffic uses TLS with your own certificates.");

  private static final List<Setting<Boolean>> EVERYWHERE =
      List.of(LOOPBACK, CRYPTO, SASL_CLIENT, SASL_SERVER, RPC_CERTIFICATES);

  private Encryption() {}

  /** Whether some setting asks for TLS on loopback too. */
  public static boolean isAskedEverywhere(Settings settings) {
    for (Setting<Boolean> setting : EVERYWHERE) {
      if (settings.get(setting)) {
        return true;
      }
    }
    return false;
  }
}
