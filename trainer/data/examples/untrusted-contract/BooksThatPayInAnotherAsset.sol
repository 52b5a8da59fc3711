// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

interface Gauge {
    function earned(address) external view returns (uint256);
    function balanceOf(address) external view returns (uint256);
}
interface Minter { function mint(address, uint256) external; }

contract AnyTokenFarm {
    using SafeERC20 for IERC20;

    IERC20 reward;
    uint256 rate;
    mapping(address => mapping(address => uint256)) staked;
    mapping(address => mapping(address => uint256)) since;

    function stake(address token, uint256 amount) external {
        IERC20(token).safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        staked[token][msg.sender] += amount;
        since[token][msg.sender] = block.timestamp;
    }

    function harvest(address token) external {
        uint256 due = staked[token][msg.sender] * (block.timestamp - since[token][msg.sender]) * rate;
        since[token][msg.sender] = block.timestamp;
        reward.safeTransfer(msg.sender, due);
    }

    function unstake(address token, uint256 amount) external {
        staked[token][msg.sender] -= amount;
        IERC20(token).safeTransfer(msg.sender, amount);
    }
}

contract RatedFarm {
    using SafeERC20 for IERC20;

    IERC20 reward;
    address owner;
    mapping(address => uint256) rates;
    mapping(address => mapping(address => uint256)) staked;
    mapping(address => mapping(address => uint256)) since;

    function setRate(address token, uint256 rate) external {
        require(msg.sender == owner);
        rates[token] = rate;
    }

    function stake(address token, uint256 amount) external {
        IERC20(token).safeTransferFrom(msg.sender, address(this), amount);
        staked[token][msg.sender] += amount;
        since[token][msg.sender] = block.timestamp;
    }

    function harvest(address token) external {
        uint256 due = staked[token][msg.sender] * (block.timestamp - since[token][msg.sender]) * rates[token];
        since[token][msg.sender] = block.timestamp;
        reward.safeTransfer(msg.sender, due);
    }

    function unstake(address token, uint256 amount) external {
        staked[token][msg.sender] -= amount;
        IERC20(token).safeTransfer(msg.sender, amount);
    }
}

contract Bonds {
    using SafeERC20 for IERC20;

    struct Bond { address holder; IERC20 token; uint256 amount; uint256 end; }

    Minter points;
    Bond[] bonds;

    function open(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        bonds.push(Bond(msg.sender, token, amount, block.timestamp + 30 days));
    }

    function close(uint256 id) external {
        Bond memory bond = bonds[id];
        require(bond.holder == msg.sender && block.timestamp > bond.end);
        delete bonds[id];
        bond.token.safeTransfer(msg.sender, bond.amount);
        points.mint(msg.sender, bond.amount / 10);
    }
}

contract Locker {
    using SafeERC20 for IERC20;

    struct Lock { address holder; IERC20 token; uint256 amount; }

    mapping(uint256 => Lock) locks;
    uint256 count;

    function lock(IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount);
        locks[count++] = Lock(msg.sender, token, amount);
    }

    function extend(uint256 id, IERC20 token, uint256 amount) external {
        token.safeTransferFrom(msg.sender, address(this), amount); // want untrusted-contract
        locks[id].amount += amount;
    }

    function extendInKind(uint256 id, uint256 amount) external {
        locks[id].token.safeTransferFrom(msg.sender, address(this), amount);
        locks[id].amount += amount;
    }

    function unlock(uint256 id) external {
        Lock memory held = locks[id];
        require(held.holder == msg.sender);
        delete locks[id];
        held.token.safeTransfer(msg.sender, held.amount);
    }
}

contract GaugeRewards {
    using SafeERC20 for IERC20;

    IERC20 reward;
    address owner;
    mapping(address => uint256) index;
    mapping(address => mapping(address => uint256)) paid;

    function setIndex(address gauge, uint256 value) external {
        require(msg.sender == owner);
        index[gauge] = value;
    }

    function claim(Gauge gauge) external {
        uint256 due = gauge.earned(msg.sender) - paid[address(gauge)][msg.sender]; // want untrusted-contract
        paid[address(gauge)][msg.sender] += due;
        reward.safeTransfer(msg.sender, due);
    }

    function claimByIndex(Gauge gauge) external {
        uint256 due = gauge.balanceOf(msg.sender) * (index[address(gauge)] - paid[address(gauge)][msg.sender]);
        paid[address(gauge)][msg.sender] = index[address(gauge)];
        reward.safeTransfer(msg.sender, due);
    }
}

contract Wrapper {
    using SafeERC20 for IERC20;

    mapping(uint256 => mapping(address => uint256)) balances;

    function wrap(address token, uint256 amount) external {
        uint256 had = IERC20(token).balanceOf(address(this));
        IERC20(token).safeTransferFrom(msg.sender, address(this), amount);
        balances[uint256(uint160(token))][msg.sender] += IERC20(token).balanceOf(address(this)) - had;
    }

    function unwrap(address token, uint256 amount) external {
        balances[uint256(uint160(token))][msg.sender] -= amount;
        IERC20(token).safeTransfer(msg.sender, amount);
    }
}

contract Streams {
    using SafeERC20 for IERC20;

    struct Stream { address payee; IERC20 asset; uint256 left; }

    mapping(uint256 => Stream) streams;
    mapping(address => uint256) balanceOf;
    uint256 next;

    function create(IERC20 asset, address payee, uint256 amount) external {
        streams[next++] = Stream(payee, asset, amount);
        balanceOf[payee] += 1;
        asset.safeTransferFrom(msg.sender, address(this), amount);
    }

    function withdraw(uint256 id) external {
        Stream memory stream = streams[id];
        delete streams[id];
        balanceOf[stream.payee] -= 1;
        stream.asset.safeTransfer(stream.payee, stream.left);
    }
}

interface Wrapped { function asset() external view returns (IERC20); }

contract Buffers {
    using SafeERC20 for IERC20;

    mapping(Wrapped => mapping(address => uint256)) ofWrapper;
    mapping(IERC20 => mapping(address => uint256)) ofAsset;

    function add(Wrapped wrapper, uint256 amount) external {
        wrapper.asset().safeTransferFrom(msg.sender, address(this), amount);
        ofWrapper[wrapper][msg.sender] += amount;
    }

    function remove(Wrapped wrapper, uint256 amount) external {
        ofWrapper[wrapper][msg.sender] -= amount;
        wrapper.asset().safeTransfer(msg.sender, amount); // want untrusted-contract
    }

    function addAsset(Wrapped wrapper, uint256 amount) external {
        IERC20 asset = wrapper.asset();
        asset.safeTransferFrom(msg.sender, address(this), amount);
        ofAsset[asset][msg.sender] += amount;
    }

    function removeAsset(Wrapped wrapper, uint256 amount) external {
        IERC20 asset = wrapper.asset();
        ofAsset[asset][msg.sender] -= amount;
        asset.safeTransfer(msg.sender, amount);
    }
}
