const DAY: Intl.DateTimeFormatOptions = { dateStyle: 'medium' };
const CLOCK: Intl.DateTimeFormatOptions = { timeStyle: 'short' };

/** Making a format takes milliseconds, so each is made once, when it is first needed. */
function formatter(options: Intl.DateTimeFormatOptions): (time: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (time) => {
    const date = new Date(time);
    return Number.isNaN(date.getTime()) ? time : (format ??= new Intl.DateTimeFormat(undefined, options)).format(date);
  };
}

export const formatDay = formatter(DAY);
export const formatClock = formatter(CLOCK);
export const formatMoment = formatter({ ...DAY, ...CLOCK });
