// SPDX-License-Identifier: MIT
// Arithmetic in assembly, which nothing checks.
pragma solidity ^0.8.24;

contract Abacuses {
    mapping(address => uint256) public beads;

    function buy(uint256 n) external payable {
        uint256 cost;
        assembly {
            cost := mul(n, 1000000000) // want integer-overflow
        }
        require(msg.value == cost);
        beads[msg.sender] += n;
    }

    function order(uint256 n) external payable {
        uint256 cost;
        assembly {
            cost := mul(n, 1000000000)
            if iszero(eq(div(cost, 1000000000), n)) {
                revert(0, 0)
            }
        }
        require(msg.value == cost);
        beads[msg.sender] += n;
    }

    function drop(uint256 n) external {
        uint256 v = beads[msg.sender];
        assembly {
            v := sub(v, n) // want integer-overflow
        }
        beads[msg.sender] = v;
    }

    function shed(uint256 n) external {
        uint256 v = beads[msg.sender];
        assembly {
            if gt(n, v) {
                revert(0, 0)
            }
            v := sub(v, n)
        }
        beads[msg.sender] = v;
    }
}

contract Outbox {
    address public owner = msg.sender;
    bool public paused;
    uint256 public feeBps = 30;
    address public treasury = msg.sender;
    mapping(address => uint256) public deposits;
    mapping(address => uint256) public orders;
    mapping(uint256 => uint64) public outbound;
    uint256 public nonce;
    uint256 public limits;

    event OwnerChanged(address indexed previous, address indexed next);
    event PauseChanged(bool state);
    event FeeChanged(address treasury, uint256 bps);
    event Sent(uint256 indexed id, address sender);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    modifier whenNotPaused() {
        require(!paused, "paused");
        _;
    }

    function changeOwner(address next) public onlyOwner {
        require(next != address(0));
        emit OwnerChanged(owner, next);
        owner = next;
    }

    function setPaused(bool state) external onlyOwner {
        paused = state;
        emit PauseChanged(state);
    }

    function setFee(address to, uint256 bps) external onlyOwner {
        require(to != address(0) && bps <= 500, "bad fee");
        treasury = to;
        feeBps = bps;
        emit FeeChanged(to, bps);
    }

    function deposit() external payable {
        deposits[msg.sender] += msg.value;
    }

    function send(uint256 amount) external whenNotPaused {
        deposits[msg.sender] -= amount;
        outbound[++nonce] = uint64(amount); // want integer-overflow
        emit Sent(nonce, msg.sender);
    }

    function dispatch(uint256 amount) external whenNotPaused {
        deposits[msg.sender] -= amount;
        require(amount >> 64 == 0, "large");
        outbound[++nonce] = uint64(amount);
        emit Sent(nonce, msg.sender);
    }

    function order(uint256 amount, uint32 chain) external {
        orders[msg.sender] = (amount << 160) | chain; // want integer-overflow
    }

    function book(uint256 amount, uint32 chain) external {
        require(amount < 1 << 96, "large");
        orders[msg.sender] = (amount << 160) | chain;
    }

    function exit(uint256 amount) external {
        uint256 have = deposits[msg.sender];
        assembly {
            have := sub(have, amount) // want integer-overflow
        }
        deposits[msg.sender] = have;
        payable(msg.sender).transfer(amount);
    }

    function leave(uint256 amount) external {
        uint256 have = deposits[msg.sender];
        require(have >= amount, "short");
        assembly {
            have := sub(have, amount)
        }
        deposits[msg.sender] = have;
        payable(msg.sender).transfer(amount);
    }

    function buyGas(uint256 units, uint256 price) external payable {
        uint256 cost;
        assembly {
            cost := mul(units, price) // want integer-overflow
        }
        require(msg.value >= cost, "fee");
        orders[msg.sender] = units;
    }

    function prepayGas(uint256 units, uint256 price) external payable {
        require(units < 2 ** 64 && price < 2 ** 64, "range");
        uint256 cost;
        assembly {
            cost := mul(units, price)
        }
        require(msg.value >= cost, "fee");
        orders[msg.sender] = units;
    }

    function relay(uint256 amount, uint256 tip) external {
        uint256 total;
        assembly {
            total := add(amount, tip) // want integer-overflow
        }
        deposits[msg.sender] -= total;
        payable(msg.sender).transfer(amount);
    }

    function forward(uint256 amount, uint256 tip) external {
        uint256 total;
        assembly {
            total := add(amount, tip)
            if lt(total, amount) {
                revert(0, 0)
            }
        }
        deposits[msg.sender] -= total;
        payable(msg.sender).transfer(amount);
    }

    function setLimits(uint256 daily, uint128 single) external onlyOwner {
        limits = (daily << 128) | single; // want integer-overflow note
    }

    function storeLimits(uint256 daily, uint128 single) external onlyOwner {
        require(daily <= type(uint128).max);
        limits = (daily << 128) | single;
    }
}

contract Lean {
    uint256 private supply;
    uint256 private count;
    address private immutable owner = msg.sender;
    mapping(address => uint256) public seats;

    function deposit() external payable {
        assembly {
            mstore(0, caller())
            mstore(32, 77)
            let slot := keccak256(0, 64)
            sstore(slot, add(sload(slot), callvalue()))
        }
    }

    function withdraw(uint256 amount) external {
        assembly {
            mstore(0, caller())
            mstore(32, 77)
            let slot := keccak256(0, 64)
            let have := sload(slot)
            if gt(amount, have) {
                revert(0, 0)
            }
            sstore(slot, sub(have, amount))
        }
        payable(msg.sender).transfer(amount);
    }

    function redeem(uint256 amount) external {
        assembly {
            mstore(0, caller())
            mstore(32, 77)
            let slot := keccak256(0, 64)
            let have := sload(slot)
            if iszero(have) {
                revert(0, 0)
            }
            sstore(slot, sub(have, amount)) // want integer-overflow
        }
        payable(msg.sender).transfer(amount);
    }

    function buy(uint256 n, uint256 nights) external payable {
        uint256 cost;
        assembly {
            cost := mul(n, nights) // want integer-overflow
        }
        require(nights > 0 && msg.value >= cost);
        seats[msg.sender] = n;
    }

    function hire(uint256 n, uint256 nights) external payable {
        uint256 cost;
        assembly {
            cost := mul(n, nights)
            if iszero(eq(div(cost, nights), n)) {
                revert(0, 0)
            }
        }
        require(nights > 0 && msg.value >= cost);
        seats[msg.sender] = n;
    }

    function pledge(uint256 amount) external {
        assembly {
            let next := add(sload(supply.slot), amount)
            if lt(next, amount) {
                revert(0, 0)
            }
            sstore(supply.slot, next)
        }
    }

    function reserve(uint256 amount) external {
        assembly {
            let next := add(sload(supply.slot), amount) // want integer-overflow
            if gt(next, 10000) {
                revert(0, 0)
            }
            sstore(supply.slot, next)
        }
        seats[msg.sender] = amount;
    }

    function inflate(uint256 amount) external {
        require(msg.sender == owner);
        assembly {
            sstore(supply.slot, add(sload(supply.slot), amount)) // want integer-overflow note
        }
    }

    function tick() external {
        assembly {
            sstore(count.slot, add(sload(count.slot), 1))
        }
    }

    function digest(bytes memory data) external {
        uint256 h;
        assembly {
            h := keccak256(add(data, 32), mload(data))
        }
        seats[msg.sender] = h;
    }

    function total(uint256[] calldata parts) external payable {
        uint256 sum;
        assembly {
            for {
                let i := 0
            } lt(i, parts.length) {
                i := add(i, 1)
            } {
                sum := add(sum, calldataload(add(parts.offset, shl(5, i)))) // want integer-overflow
            }
        }
        require(msg.value == sum);
        seats[msg.sender] = parts[0];
    }

    function first(uint256[] calldata parts, uint256 i) external payable {
        require(i < parts.length);
        uint256 part;
        assembly {
            part := calldataload(add(parts.offset, mul(i, 32)))
        }
        require(msg.value == part);
        seats[msg.sender] = part;
    }

    function lessen(uint256 y) external {
        uint256 x = seats[msg.sender];
        assembly {
            x := mul(gt(x, y), sub(x, y))
        }
        seats[msg.sender] = x;
    }
}
