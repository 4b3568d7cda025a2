import type { VNode } from 'preact';

/** The torso and tails hang from the hip; whiskers and hat sit on the head's centre. */
interface Outfit {
  tails?: VNode;
  torso: VNode;
  whiskers: VNode;
  hat: VNode;
}

const PONCHO: Outfit = {
  torso: (
    <>
      <path d="M-14-58h28l-1 64h-26z" fill="var(--sleeve)" />
      <path d="M-14-3h28v8h-28z" fill="var(--leather)" />
      <path
        d="M-27-20v6m6-3v6m6-2v6m6-3v6m6-3v6m7-5v6m6-10v6m6-10v6m6-10v6m5-9v6"
        stroke="var(--brass)"
        stroke-width="2"
      />
      <path d="M-8-66q-13 3-16 16l-6 29L1-4l28-19-6-27q-3-13-14-16z" fill="var(--cloth)" />
      <path d="M-27-30L1-14l26-17" fill="none" stroke="#fbf0d9" stroke-width="3.5" stroke-linecap="butt" />
      <path
        d="M-24-41l7-1 3 7 7-1 3 7 5-4 5 4 3-7 7 1 2-7 6 0"
        fill="none"
        stroke="#5e2412"
        stroke-width="2"
      />
      <path d="M-9-67q9 4 20 0l1 6-9 11-13-11z" fill="#f3d27a" />
    </>
  ),
  whiskers: <path d="M14 4q-8-2-10 3l-1 7q4-2 4-6 4 0 7-1z" fill="#3a2417" stroke="none" />,
  hat: (
    <>
      <path d="M-14-10l5-21q9-10 18 0l5 21z" fill="var(--hat)" />
      <path d="M-13-15h26l1 5h-28z" fill="var(--cloth)" />
      <path d="M-39-17q39 12 78 0-4 12-39 12t-39-12z" fill="var(--hat)" />
    </>
  ),
};

const COAT: Outfit = {
  tails: (
    <>
      <path d="M-15-6q-6 30-21 58l20 4 5-12 3 12 9-1q3-30 1-61z" fill="var(--cloth)" />
      <path d="M12-4q8 24 10 52l-8 2q-3-26-6-54z" fill="var(--cloth)" />
    </>
  ),
  torso: (
    <>
      <path d="M-6-64h18l3 68h-21z" fill="#f1e2c4" />
      <path d="M0-52l8 12 6-10 1 48H0z" fill="#40353c" />
      <path d="M-2-3h17v7h-17z" fill="var(--leather)" />
      <path d="M6-3h7v7H6z" fill="var(--brass)" stroke-width="1" />
      <path d="M-7-65q-12 2-13 14l4 52H2q3-34-1-64z" fill="var(--cloth)" />
      <path d="M11-63q8 2 8 12l-4 51-2-2z" fill="var(--cloth)" />
      <path d="M-11-71l11 7 4 25-11-13 3-4-7-3z" fill="var(--cloth)" />
      <path d="M7-61l-2 11m2-11l4 10" stroke="var(--blood)" stroke-width="2.4" />
    </>
  ),
  whiskers: <path d="M-5 0q2 9 9 9l2-5h8l-1 3H8v2h4l-1 5-5 4q-12-5-11-18z" fill="#3a2417" stroke="none" />,
  hat: (
    <>
      <path d="M-13-9l1-18q5-4 11-1 8-4 13 0l2 19z" fill="var(--hat)" />
      <path d="M-13-15h26.5l.5 5h-27z" fill="var(--steel)" />
      <path d="M-26-14q8 4 26 4t27-2q-5 7-27 7t-26-9z" fill="var(--hat)" />
    </>
  ),
};

export const OUTFITS: readonly Outfit[] = [PONCHO, COAT];
