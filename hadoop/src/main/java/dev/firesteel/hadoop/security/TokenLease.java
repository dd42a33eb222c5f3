package dev.firesteel.hadoop.security;

import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A delegation token and when it needs care. A token lapses unless it is renewed, by default every
 * day, and no renewal takes it past its end, by default a week after it was issued.
 */
final class TokenLease {
  private static final long NEVER = Long.MAX_VALUE;
  private static final Duration UNKNOWN_LIFE = Duration.ofHours(1);

  private final Token<?> token;
  private final double ratio;
  private @Nullable Configuration configuration;
  private long endsAt = NEVER;
  private long replaceAt = NEVER;
  private long renewAt = NEVER;

  /** As it is made, it suits a token that someone else renews. */
  TokenLease(Token<?> token, double ratio) throws IOException {
    this.token = token;
    this.ratio = ratio;
    if (token.decodeIdentifier() instanceof AbstractDelegationTokenIdentifier dates
        && dates.getIssueDate() > 0
        && dates.getMaxDate() > dates.getIssueDate()) {
      endsAt = dates.getMaxDate();
      replaceAt = dueBetween(dates.getIssueDate(), endsAt);
    }
  }

  Token<?> token() {
    return token;
  }

  /** For a token just obtained. Only a renewal tells when it would lapse. */
  void begin(UserGroupInformation user, Configuration ofIssuer, long now) {
    configuration = ofIssuer;
    if (!renew(user, now)) {
      replaceAt = Math.min(replaceAt, now + UNKNOWN_LIFE.toMillis());
    }
  }

  void renewIfDue(UserGroupInformation user, long now) {
    if (now >= renewAt && !renew(user, now)) {
      replaceAt = now;
    }
  }

  boolean needsCare(long now) {
    return now >= renewAt || isWorn(now);
  }

  boolean isWorn(long now) {
    return now >= replaceAt;
  }

  /** No file system of ours has issued it, so none can replace it. */
  void keepToItsEnd() {
    replaceAt = NEVER;
  }

  private boolean renew(UserGroupInformation user, long now) {
    renewAt = NEVER;
    try {
      if (!token.isManaged()) {
        return false;
      }
      long lapsesAt = DelegationTokens.as(user, () -> token.renew(configuration));
      if (lapsesAt < endsAt) {
        renewAt = dueBetween(now, lapsesAt);
      }
      return true;
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(TokenLease.class)
          .info(
              "The token for {} was not renewed, and will be replaced: {}",
              token.getService(),
              e.getClass());
      return false;
    }
  }

  private long dueBetween(long start, long end) {
    return start + (long) (ratio * (end - start));
  }
}
