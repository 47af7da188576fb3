// It has a package of its own, so that no class of the student's hides one of the library's.
package gradertries;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/**
 * Tries many edits in one JVM: it loads the program afresh for each. ../tries.rs has the protocol.
 * Arguments: the static method to start, its class, and the program's own arguments.
 */
public class Tries extends ClassLoader implements Runnable {
    static final int STEPS_IN_A_MILLISECOND = 20000, MAX_SITES = 1 << 16, MAX_OUTPUT = 1 << 18;
    /** Endless recursion fills a small stack sooner. */
    static final int STACK_BYTES = 1 << 19;
    static final Error STOP = new Error(), EXIT = new Error();

    static final int[] choices = new int[MAX_SITES];
    static final boolean[] reached = new boolean[MAX_SITES];
    static final Map<String, byte[]> classes = new HashMap<>();
    static String[] launch;
    static long steps, maxSteps;
    static boolean hasCrashed;

    /** Which patch is on at this site, or 0. Counting steps is the only safe way to stop an endless loop. */
    public static int at(int site) {
        if (++steps > maxSteps) throw STOP;
        reached[site] = true;
        return choices[site];
    }

    /** Takes the place of System.exit. */
    public static void exit(int status) {
        throw EXIT;
    }

    /** Takes the place of Thread.sleep. */
    public static void sleep(long milliseconds) throws InterruptedException {}

    public static void main(String[] args) throws Exception {
        launch = args;
        String[] words = System.getenv("GRADER_TRIES").split(" ");
        int[] plan = new int[words.length];
        for (int i = 0; i < plan.length; i++) plan[i] = Integer.parseInt(words[i]);
        ByteArrayOutputStream given = new ByteArrayOutputStream();
        for (int each; (each = System.in.read()) >= 0; ) given.write(each);
        PrintStream report = System.out;
        maxSteps = (long) plan[0] * STEPS_IN_A_MILLISECOND;
        for (int place = 2; place < plan.length; place += 4) {
            choices[plan[place]] = plan[place + 1];
            choices[plan[place + 2]] = plan[place + 3];
            Capture output = new Capture();
            System.setIn(new ByteArrayInputStream(given.toByteArray()));
            System.setOut(new PrintStream(output, false, "UTF-8"));
            System.setErr(new PrintStream(new Capture()));
            steps = 0;
            hasCrashed = false;
            Thread thread = new Thread(null, new Tries(), "main", STACK_BYTES);
            thread.start();
            thread.join(1000 + 10L * plan[0]);
            if (thread.isAlive()) break;
            choices[plan[place]] = choices[plan[place + 2]] = 0;
            boolean isStopped = steps > maxSteps;
            if (isStopped && plan[1] == 0) output.reset();
            StringBuilder header = new StringBuilder("\n#try ").append(isStopped ? "stopped" : hasCrashed ? "crashed" : "ended");
            header.append(' ').append(steps / STEPS_IN_A_MILLISECOND).append(' ').append(output.size());
            for (int site = 1; plan[place] == 0 && site < MAX_SITES; site++) if (reached[site]) header.append(' ').append(site);
            report.println(header);
            output.writeTo(report);
            report.println();
        }
        report.flush();
        Runtime.getRuntime().halt(0);
    }

    public void run() {
        try {
            Method start = loadClass(launch[1]).getDeclaredMethod(launch[0], String[].class);
            start.setAccessible(true);
            start.invoke(null, (Object) Arrays.copyOfRange(launch, 2, launch.length));
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getCause();
            // A program that asks again meets the end of its input.
            hasCrashed = cause != EXIT && !(cause instanceof NoSuchElementException || cause instanceof NumberFormatException);
        } catch (Throwable thrown) {
            hasCrashed = true;
        }
    }

    /** Defines the student's classes anew, so that their static fields start over. */
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!classes.containsKey(name)) {
            try {
                Path file = Paths.get(".grader/classes", name.replace('.', '/') + ".class");
                classes.put(name, !name.startsWith("gradertries.") && Files.exists(file) ? Files.readAllBytes(file) : null);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
        byte[] code = classes.get(name);
        if (code == null) return getParent().loadClass(name);
        Class<?> known = findLoadedClass(name);
        return known != null ? known : defineClass(name, code, 0, code.length);
    }

    static class Capture extends ByteArrayOutputStream {
        public void write(byte[] bytes, int start, int length) {
            if (count > MAX_OUTPUT) steps = maxSteps + 1;
            else super.write(bytes, start, length);
        }
    }
}
