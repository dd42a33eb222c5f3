package dev.firesteel.deploy.master;

import dev.firesteel.common.Settings;
import dev.firesteel.core.cluster.ApplicationOutcome;
import dev.firesteel.deploy.master.MasterCommand.Answer;
import dev.firesteel.deploy.master.MasterCommand.Erase;
import dev.firesteel.deploy.master.MasterCommand.Store;
import dev.firesteel.deploy.master.MasterCommand.TellApplication;
import dev.firesteel.deploy.master.MasterCommand.TellWorker;
import dev.firesteel.deploy.protocol.ApplicationDescription;
import dev.firesteel.deploy.protocol.ApplicationMessage;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationFailed;
import dev.firesteel.deploy.protocol.ApplicationMessage.ApplicationStatus;
import dev.firesteel.deploy.protocol.Descriptions;
import dev.firesteel.deploy.protocol.MasterMessage;
import dev.firesteel.deploy.protocol.MasterMessage.ApplicationHeartbeat;
import dev.firesteel.deploy.protocol.MasterMessage.DriverStatusRequest;
import dev.firesteel.deploy.protocol.MasterMessage.Outcome;
import dev.firesteel.deploy.protocol.MasterMessage.RegisterApplication;
import dev.firesteel.deploy.protocol.MasterMessage.SubmitDriver;
import dev.firesteel.deploy.protocol.MasterMessage.WorkerHeartbeat;
import dev.firesteel.deploy.protocol.MasterSnapshot;
import dev.firesteel.deploy.protocol.MasterSnapshot.DriverSummary;
import dev.firesteel.deploy.protocol.ProcessExit;
import dev.firesteel.deploy.protocol.ProcessId;
import dev.firesteel.deploy.protocol.ProcessSpec;
import dev.firesteel.deploy.protocol.Resources;
import dev.firesteel.deploy.protocol.WorkerMessage.Assignment;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A Master and its store. A connection is a string: the name of the Worker or driver at its end.
 */
abstract class MasterFixture {
  static final long START = Instant.parse("2031-02-03T04:05:06Z").toEpochMilli();

  static final ApplicationOutcome FINISHED =
      new ApplicationOutcome(ApplicationOutcome.Kind.FINISHED, "");

  final Map<String, Resources> offers = new HashMap<>();
  final Map<String, List<ProcessSpec>> assignments = new HashMap<>();
  final Map<String, List<ProcessId>> kept = new HashMap<>();
  final Map<String, ApplicationMessage> answers = new HashMap<>();
  final Map<String, Stored> store = new TreeMap<>();
  MasterState<String> master = MasterState.alone(Settings.empty(), START);
  long now;
  String driverId;
  int wanted = Integer.MAX_VALUE;
  private Settings settings = Settings.empty();
  private long term;
  private long sequence;
  private Outcome outcome;

  void configure(String key, String value) {
    settings = settings.with(key, value);
    master = MasterState.alone(settings, START);
  }

  void failOver() {
    now = 0;
    master = MasterState.elected(settings, ++term, List.copyOf(store.values()), START);
  }

  void worker(String name, int cores, int memoryMiB, String... gpus) {
    offers.put(
        name,
        new Resources(
            cores, memoryMiB, gpus.length == 0 ? Map.of() : Map.of("gpu", List.of(gpus))));
    heartbeat(name);
  }

  void heartbeat(String worker, ProcessExit... exits) {
    send(
        worker,
        new WorkerHeartbeat(
            Descriptions.worker(worker, offers.get(worker)), 1, false, List.of(exits)));
  }

  void drain(String worker) {
    send(
        worker,
        new WorkerHeartbeat(Descriptions.worker(worker, offers.get(worker)), 1, true, List.of()));
  }

  /** Ends the Worker's first process. A null code is one that could not be started. */
  void exitOn(String worker, Integer code) {
    heartbeat(
        worker,
        new ProcessExit(
            assignments.get(worker).get(0).id(), Optional.ofNullable(code), "bad option"));
  }

  void crashOn(String worker, int times) {
    for (int i = 0; i < times; i++) {
      exitOn(worker, 1);
    }
  }

  void application(String driver, ApplicationDescription description) {
    send(driver, new RegisterApplication(description));
    connected(driver);
  }

  void connected(String driver, Integer... executors) {
    send(driver, report(driver, List.of(executors), List.of(), 0));
  }

  ApplicationHeartbeat report(
      String driver, List<Integer> connected, List<Integer> abandoned, int lossesSeen) {
    return new ApplicationHeartbeat(
        id(driver),
        term,
        ++sequence,
        Descriptions.LAUNCH,
        Optional.ofNullable(driverId),
        Optional.empty(),
        Optional.of(wanted),
        connected,
        abandoned,
        lossesSeen);
  }

  Outcome ask(MasterMessage action) {
    send("operator", action);
    return outcome;
  }

  String submit(Map<String, String> driverSettings) {
    return ask(new SubmitDriver(Descriptions.driver(driverSettings))).driver().orElseThrow().id();
  }

  DriverSummary driver(String id) {
    return ask(new DriverStatusRequest(id)).driver().orElseThrow();
  }

  void pass(int seconds) {
    for (int i = 0; i < seconds; i++) {
      now += 1000;
      record(master.tick(now));
    }
  }

  void send(String sender, MasterMessage message) {
    record(master.receive(message, sender, now));
  }

  void record(List<MasterCommand<String>> commands) {
    for (MasterCommand<String> command : commands) {
      if (command instanceof TellWorker<String> tell) {
        assignments.put(tell.link(), ((Assignment) tell.message()).processes());
        kept.put(tell.link(), ((Assignment) tell.message()).kept());
      } else if (command instanceof TellApplication<String> tell) {
        answers.put(tell.link(), tell.message());
      } else if (command instanceof Store<String> put) {
        store.put(put.key(), put.entry());
      } else if (command instanceof Erase<String> erase) {
        store.remove(erase.key());
      } else if (command instanceof Answer<String> answer) {
        outcome = answer.outcome();
      }
    }
  }

  MasterSnapshot snapshot() {
    return master.snapshot("spark://master:1");
  }

  String id(String driver) {
    return answers.get(driver).applicationId();
  }

  ApplicationStatus status(String driver) {
    return (ApplicationStatus) answers.get(driver);
  }

  String failure(String driver) {
    return ((ApplicationFailed) answers.get(driver)).reason();
  }

  List<Integer> coresOn(String worker) {
    return assignments.get(worker).stream().map(spec -> spec.resources().cores()).toList();
  }

  List<Integer> numbersOn(String worker) {
    return assignments.get(worker).stream().map(spec -> spec.id().number()).toList();
  }
}
