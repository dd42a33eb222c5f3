package dev.firesteel.rpc;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.network.TransportConf;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How long an environment waits, and how large its messages may be. */
public record RpcLimits(Duration askTimeout, Duration lookupTimeout, int maxMessageBytes) {
  static final Setting<Duration> ASK_TIMEOUT =
      Setting.duration("spark.rpc.askTimeout", "120s", TimeUnit.SECONDS)
          .atLeast(1)
          .orElse(TransportConf.NETWORK_TIMEOUT)
          .describedAs("How long an ask waits for its reply.");
  static final Setting<Duration> LOOKUP_TIMEOUT =
      Setting.duration("spark.rpc.lookupTimeout", "120s", TimeUnit.SECONDS)
          .atLeast(1)
          .orElse(TransportConf.NETWORK_TIMEOUT)
          .describedAs("How long connecting to an endpoint may take.");
  static final Setting<Integer> MESSAGE_MAX_SIZE =
      Setting.integer("spark.rpc.message.maxSize", 128)
          .atLeast(1)
          .describedAs("The largest control message, in MiB, up to 2047.");

  private static final int HIGHEST_MAX_SIZE = 2047;

  public static RpcLimits of(Settings settings) {
    int mebibytes = settings.get(MESSAGE_MAX_SIZE);
    if (mebibytes > HIGHEST_MAX_SIZE) {
      throw new IllegalArgumentException(
          MESSAGE_MAX_SIZE.key() + " should not be greater than " + HIGHEST_MAX_SIZE + " MB");
    }
    return new RpcLimits(settings.get(ASK_TIMEOUT), settings.get(LOOKUP_TIMEOUT), mebibytes << 20);
  }
}
