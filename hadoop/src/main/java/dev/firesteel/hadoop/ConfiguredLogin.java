package dev.firesteel.hadoop;

import dev.firesteel.common.Settings;
import dev.firesteel.core.data.io.HadoopLogin;
import dev.firesteel.hadoop.security.Delegation;
import dev.firesteel.hadoop.security.Logins;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The entry for the {@code ServiceLoader} through which core logs in. */
public final class ConfiguredLogin implements HadoopLogin.Provider {
  private @Nullable UserGroupInformation assumed;

  @Override
  public void logIn(Settings settings) {
    Logins.logIn(settings, HadoopConfigurations.create(settings));
  }

  @Override
  public void actWith(byte[] tokens) {
    try {
      Delegation delegation = Delegation.fromBytes(tokens);
      if (assumed == null) {
        assumed = delegation.assume();
      } else {
        // Open clients belong to this user, and show the new token when they next connect.
        assumed.addCredentials(delegation.tokens());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
