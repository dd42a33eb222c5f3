package dev.firesteel.core.cluster;

import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/** Lets a signal drain an executor, where it would else end the process. */
final class DecommissionSignal {
  static final Setting<Boolean> ENABLED =
      Setting.bool("spark.decommission.enabled", false)
          .describedAs(
              "Whether SIGTERM and spark.executor.decommission.signal drain an executor, rather than end it.");

  static final Setting<String> SIGNAL =
      Setting.string("spark.executor.decommission.signal", "PWR")
          .describedAs("The name of that other signal.");

  private DecommissionSignal() {}

  /** {@code drain} is given the signal's name. */
  static void handle(Settings settings, Consumer<String> drain) {
    if (settings.get(ENABLED)) {
      String other = settings.get(SIGNAL).strip().toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
      for (String name : List.of("TERM", other)) {
        try {
          Signals.handle(name, () -> drain.accept("SIG" + name));
        } catch (ReflectiveOperationException e) {
          LoggerFactory.getLogger(DecommissionSignal.class)
              .warn(
                  "SIG{} will not drain this executor: {}",
                  name,
                  ExceptionUtils.getRootCauseMessage(e));
        }
      }
    }
  }
}
