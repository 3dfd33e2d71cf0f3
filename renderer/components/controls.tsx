import { Search } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';
import './controls.css';
import { plain } from './plain.ts';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'default' | 'primary' | 'destructive' | 'link' | 'icon';
}

export function Button({ look = 'default', ...props }: ButtonProps): ReactNode {
  return <button type="button" className="button" data-look={look} {...props} />;
}

export interface SwitchProps {
  label: string;
  isOn: boolean;
  disabled?: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, disabled, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={isOn}
      disabled={disabled}
      onClick={() => onChange(!isOn)}
    />
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Segmented<Value>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(([option, text]) => (
        <label key={text}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {text}
        </label>
      ))}
    </div>
  );
}

export function PopUp<Value extends string | number>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <select
      className="pop-up"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(options[target.selectedIndex]?.[0] ?? value)}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {plain(text)}
        </option>
      ))}
    </select>
  );
}

interface TextProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange: (text: string) => void;
}

export function TextField({ label, onChange, ...props }: TextProps): ReactNode {
  return (
    <input
      className="text-field"
      aria-label={label}
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
      {...props}
    />
  );
}

export function SearchField(props: TextProps): ReactNode {
  return (
    <span className="search-field">
      <Search size={13} />
      <TextField type="search" placeholder="Search" maxLength={200} {...props} />
    </span>
  );
}

export function Checkbox({ label, isOn, onChange }: SwitchProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
      {plain(label)}
    </label>
  );
}
