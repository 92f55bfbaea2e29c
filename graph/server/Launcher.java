import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Runs Neo4j in the working directory for as long as standard input stays open. So it ends cleanly on every
 * system, Windows included, and it ends when the watchdog dies.
 */
public class Launcher {
    private static FileLock turn;

    /** Arguments: Neo4j's main class, and the file to create once it has started. */
    public static void main(String[] arguments) throws Exception {
        Thread.ofPlatform().daemon().start(Launcher::exitWhenInputEnds);
        // A server whose watchdog has just died may still be closing the store.
        turn = FileChannel.open(Path.of("run", "java.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)
                .lock();
        Path home = Path.of("").toAbsolutePath();
        String[] options = {"--home-dir=" + home, "--config-dir=" + home.resolve("conf"), "--console-mode"};
        try {
            Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object) options);
            Files.write(Path.of(arguments[1]), new byte[0]);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    private static void exitWhenInputEnds() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException broken) {
            // A broken pipe means the same as a closed one.
        }
        System.exit(0);
    }
}
