/* The timers that students use, and the console calls that are for looks alone. Those do nothing here. */
#include <stdlib.h>
#include <time.h>
typedef unsigned long DWORD;
typedef struct { long long QuadPart; } LARGE_INTEGER;
#define GetTickCount() ((DWORD)(clock() / (CLOCKS_PER_SEC / 1000)))
#define GetTickCount64 GetTickCount
#define QueryPerformanceCounter(count) ((count)->QuadPart = clock())
#define QueryPerformanceFrequency(rate) ((rate)->QuadPart = CLOCKS_PER_SEC)
typedef void *HANDLE;
#define Sleep(milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleTextAttribute(console, colour) ((void)0)
#define GetStdHandle(stream) ((HANDLE)0)
