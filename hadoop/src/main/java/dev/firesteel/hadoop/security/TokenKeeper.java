package dev.firesteel.hadoop.security;

import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Setting;
import dev.firesteel.common.Settings;
import dev.firesteel.common.Threads;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The delegation tokens of the file systems that one context uses. Once they are shared with
 * executors, a thread renews and replaces them. The driver itself goes by its ticket, and borrows
 * the tokens only while that has expired, since Hadoop gives no token to whoever shows one.
 */
public final class TokenKeeper implements AutoCloseable {
  static final Setting<Double> RENEWAL_RATIO =
      Setting.decimal("spark.security.credentials.renewalRatio", 0.75)
          .describedAs(
              "The share of its time after which a delegation token is renewed or replaced.");
  static final Setting<Duration> RETRY_WAIT =
      Setting.duration("spark.security.credentials.retryWait", "1m", TimeUnit.SECONDS)
          .describedAs("How long the driver waits to try again, if that fails.");

  private static final Logger LOG = LoggerFactory.getLogger(TokenKeeper.class);

  private final Settings settings;
  private final UserGroupInformation user;
  private final Configuration configuration;
  private final double ratio;
  private final long retryWaitMillis;
  private final Map<URI, Configuration> covered = new ConcurrentHashMap<>();
  private final ScheduledExecutorService upkeep =
      Executors.newSingleThreadScheduledExecutor(Threads.factory("firesteel-token-keeper"));

  // Guarded by this.
  private final Map<Text, TokenLease> leases = new HashMap<>();
  private final Set<Text> carried = new HashSet<>();
  private final Credentials borrowed = new Credentials();
  private @Nullable Consumer<byte[]> executors;
  private long nextAttempt;
  private String lastComplaint = "";

  /** For the current user. */
  public TokenKeeper(Settings settings, Configuration configuration) throws IOException {
    this.settings = settings;
    this.configuration = configuration;
    ratio = settings.get(RENEWAL_RATIO);
    if (!(ratio > 0 && ratio < 1)) {
      throw new IllegalArgumentException(RENEWAL_RATIO + " must lie between 0 and 1.");
    }
    retryWaitMillis = settings.get(RETRY_WAIT).toMillis();
    user = UserGroupInformation.getCurrentUser();
    adopt(DelegationTokens.toPassOn(user));
  }

  /**
   * Hands the recipient a {@link Delegation} now, and after each change.
   *
   * @param managed a token file of those that the cluster manager renews, or empty
   */
  public synchronized void share(byte[] managed, Consumer<byte[]> recipient) throws IOException {
    executors = recipient;
    if (managed.length > 0) {
      adopt(DelegationTokens.fromBytes(managed));
    }
    if (UserGroupInformation.isSecurityEnabled()) {
      if (!covered.isEmpty()) {
        requireSecret();
      }
      for (URI root : DelegationTokens.listedRoots(settings, configuration)) {
        cover(new Path(root), configuration);
      }
      try {
        cover(new Path("/"), configuration);
      } catch (IOException e) {
        // The program may never use it, and otherwise gets this as an error then.
        LOG.warn("{}", e.getMessage());
      }
      var unused = upkeep.scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
    }
    publish();
  }

  /** Returns once the tokens of a path's file system are on their way, ahead of any later task. */
  public void cover(Path path, Configuration ofCaller) throws IOException {
    URI root = DelegationTokens.rootOf(path, ofCaller);
    if (covered.containsKey(root)
        || root.getScheme().equals("file")
        || !UserGroupInformation.isSecurityEnabled()) {
      return;
    }
    synchronized (this) {
      requireSecret();
      obtain(root, ofCaller, tokens());
      covered.put(root, ofCaller);
    }
  }

  /** Passes on a job's tokens of services other than the file systems, such as HBase's. */
  public synchronized void carry(Credentials ofJob) throws IOException {
    Credentials news = new Credentials();
    ofJob
        .getTokenMap()
        .forEach(
            (alias, token) -> {
              TokenLease held = leases.get(alias);
              if (held == null || (carried.contains(alias) && !held.token().equals(token))) {
                news.addToken(alias, token);
              }
            });
    if (news.numberOfTokens() > 0) {
      carried.addAll(news.getTokenMap().keySet());
      adopt(news);
      publish();
    }
  }

  public synchronized Credentials tokens() {
    Credentials tokens = new Credentials();
    leases.forEach((alias, lease) -> tokens.addToken(alias, lease.token()));
    return tokens;
  }

  public String userName() {
    return user.getShortUserName();
  }

  /** The tokens are not cancelled: YARN collects the containers' logs with them afterwards. */
  @Override
  public void close() {
    upkeep.shutdownNow();
    synchronized (this) {
      giveBack();
    }
  }

  private void requireSecret() throws IOException {
    if (executors != null && !settings.get(SecurityManager.AUTHENTICATE)) {
      throw new IOException(
          "Executors need delegation tokens, which would travel in the clear. Set "
              + SecurityManager.AUTHENTICATE
              + " to true.");
    }
  }

  private void adopt(Credentials others) throws IOException {
    for (var entry : others.getTokenMap().entrySet()) {
      leases.put(entry.getKey(), new TokenLease(entry.getValue(), ratio));
    }
  }

  private void obtain(URI root, Configuration ofRoot, Credentials held) throws IOException {
    Credentials before = new Credentials(held);
    DelegationTokens.obtain(user, root, ofRoot, user.getUserName(), held);
    for (var entry : held.getTokenMap().entrySet()) {
      if (before.getToken(entry.getKey()) == null) {
        TokenLease lease = new TokenLease(entry.getValue(), ratio);
        lease.begin(user, ofRoot, System.currentTimeMillis());
        leases.put(entry.getKey(), lease);
        carried.remove(entry.getKey());
      }
    }
    if (held.numberOfTokens() > before.numberOfTokens() && executors != null) {
      LOG.info("Obtained a delegation token for {} as {}.", root, userName());
      publish();
    }
  }

  private void publish() throws IOException {
    // Without tokens, executors keep whatever their hosts give them.
    boolean isNews =
        leases.isEmpty() ? user.getRealUser() != null : settings.get(SecurityManager.AUTHENTICATE);
    if (executors != null && isNews) {
      executors.accept(Delegation.of(userName(), configuration, tokens()).toBytes());
    }
  }

  private synchronized void look() {
    long now = System.currentTimeMillis();
    if (now < nextAttempt || upkeep.isShutdown()) {
      return;
    }
    try {
      Tickets.refresh(user);
      boolean isDue = leases.values().stream().anyMatch(lease -> lease.needsCare(now));
      if (Tickets.isCurrent(user)) {
        giveBack();
        if (isDue) {
          renewAndReplace(now);
        }
        lastComplaint = "";
      } else {
        borrow();
        nextAttempt = now + retryWaitMillis;
        if (isDue) {
          complain(Tickets.whyNone(user));
        }
      }
    } catch (IOException | RuntimeException e) {
      nextAttempt = now + retryWaitMillis;
      complain(String.valueOf(e.getMessage()));
    }
  }

  private void renewAndReplace(long now) throws IOException {
    Credentials sound = new Credentials();
    leases.forEach(
        (alias, lease) -> {
          lease.renewIfDue(user, now);
          if (!lease.isWorn(now)) {
            sound.addToken(alias, lease.token());
          }
        });
    if (sound.numberOfTokens() == leases.size()) {
      return;
    }
    IOException failure = null;
    for (Map.Entry<URI, Configuration> fileSystem : covered.entrySet()) {
      try {
        obtain(fileSystem.getKey(), fileSystem.getValue(), sound);
      } catch (IOException e) {
        failure = e; // One that is down must not cost the others their tokens.
      }
    }
    if (failure != null) {
      throw failure;
    }
    leases.values().stream().filter(lease -> lease.isWorn(now)).forEach(TokenLease::keepToItsEnd);
  }

  private void complain(String reason) {
    if (!reason.equals(lastComplaint) && !upkeep.isShutdown()) {
      LOG.warn("Delegation tokens will expire, and cannot be replaced now. {}", reason);
    }
    lastComplaint = reason;
  }

  private void borrow() {
    Credentials own = user.getCredentials();
    leases.forEach(
        (alias, lease) -> {
          if (own.getToken(alias) == null) {
            borrowed.addToken(alias, lease.token());
          }
        });
    user.addCredentials(borrowed);
  }

  private void giveBack() {
    for (Text alias : Set.copyOf(borrowed.getTokenMap().keySet())) {
      // A client copies the token of a name service for each of its NameNodes.
      for (Token<?> token : user.getTokens()) {
        if (token.isPrivateCloneOf(alias)) {
          user.removeToken(token.getService());
        }
      }
      user.removeToken(alias);
      borrowed.removeToken(alias);
    }
  }
}
