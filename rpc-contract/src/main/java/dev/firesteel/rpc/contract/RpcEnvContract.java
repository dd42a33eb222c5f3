package dev.firesteel.rpc.contract;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;

/** Extend this in a test, and name the transport. It has to be on the tests' class path. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class RpcEnvContract {
  private final String transport;

  /** Takes the value of {@code spark.rpc}. */
  protected RpcEnvContract(String transport) {
    this.transport = transport;
  }

  @Nested
  class Messaging extends MessagingContract {
    Messaging() {
      super(transport);
    }
  }

  @Nested
  class Lifecycle extends LifecycleContract {
    Lifecycle() {
      super(transport);
    }
  }

  @Nested
  class OwnCertificates extends CertificatesContract {
    OwnCertificates() {
      super(transport);
    }
  }

  @Nested
  class Security extends SecurityContract {
    Security() {
      super(transport);
    }
  }
}
