package dev.firesteel.dev.benchmark;

import dev.firesteel.common.Hosts;
import dev.firesteel.common.SecurityManager;
import dev.firesteel.common.Settings;
import dev.firesteel.rpc.Protocol;
import dev.firesteel.rpc.Request;
import dev.firesteel.rpc.RpcEndpointRef;
import dev.firesteel.rpc.RpcEnv;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Round trips of one number over loopback, through an authenticated RpcEnv or through bare Netty.
 */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 5, time = 1)
public class RpcBenchmark {
  private static final int IN_FLIGHT = 64;

  record Ping(long number) implements Request<Long> {}

  @Param({"rpc", "netty"})
  public String transport;

  private LongFunction<CompletableFuture<Long>> roundTrip;
  private Runnable stop;

  @Setup
  public void start() throws InterruptedException {
    if (transport.equals("netty")) {
      NettyEcho echo = new NettyEcho();
      roundTrip = echo::ask;
      stop = echo::close;
      return;
    }
    Settings settings = SecurityManager.withSecret(Settings.empty());
    SecurityManager security = new SecurityManager(settings);
    Protocol<Ping> protocol = Protocol.of(Ping.class);
    RpcEnv server = RpcEnv.create("server", Hosts.LOOPBACK, 0, settings, security, false);
    RpcEnv client = RpcEnv.create("client", Hosts.LOOPBACK, 0, settings, security, true);
    server.setupEndpoint("echo", protocol, (ping, call) -> call.reply(ping, ping.number()));
    RpcEndpointRef<Ping> echo =
        client.connect(server.address().orElseThrow(), "echo", protocol).join();
    roundTrip = number -> echo.ask(new Ping(number));
    stop =
        () -> {
          client.shutdown();
          server.shutdown();
        };
  }

  @TearDown
  public void stop() {
    stop.run();
  }

  @Benchmark
  @BenchmarkMode(Mode.SampleTime)
  @OutputTimeUnit(TimeUnit.MICROSECONDS)
  public long latency() {
    return roundTrip.apply(1).join();
  }

  @Benchmark
  public long oneInFlight() {
    return roundTrip.apply(1).join();
  }

  @Benchmark
  @OperationsPerInvocation(IN_FLIGHT)
  public long manyInFlight() {
    for (int i = 1; i < IN_FLIGHT; i++) {
      roundTrip.apply(i);
    }
    // Replies keep the order of the requests.
    return roundTrip.apply(IN_FLIGHT).join();
  }
}
