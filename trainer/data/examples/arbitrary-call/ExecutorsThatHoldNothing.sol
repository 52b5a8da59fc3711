// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

struct Call { address target; uint256 value; bytes data; }

interface Wrapped { function deposit() external payable; function withdraw(uint256) external; }
interface Bridge { function send(address, uint256, uint256) external; }

contract FundedExecutor {
    address owner = msg.sender;
    Bridge bridge;
    IERC20 weth;
    uint256 runs;

    function rescue(IERC20 token, uint256 amount) external {
        require(msg.sender == owner);
        token.transfer(owner, amount);
    }

    function run(Call[] calldata calls, IERC20 token, address to) external payable {
        for (uint256 i; i < calls.length; i++) {
            (bool ok,) = calls[i].target.call{value: calls[i].value}(calls[i].data);
            require(ok);
        }
        token.transfer(to, token.balanceOf(address(this)));
    }

    function payOn(address to, uint256 amount) external {
        weth.transfer(to, amount);
    }

    function bridgeOn(IERC20 token, uint256 chain) external {
        uint256 amount = token.balanceOf(address(this));
        token.approve(address(bridge), amount);
        bridge.send(address(token), amount, chain);
    }
}

contract MessageHandler {
    address endpoint;
    mapping(bytes32 => bool) done;

    function deliver(bytes32 id, IERC20 token, uint256 amount, Call calldata call, address refund) external {
        require(!done[id]);
        done[id] = true;
        token.approve(call.target, amount);
        (bool ok,) = call.target.call(call.data);
        token.approve(call.target, 0);
        if (!ok) token.transfer(refund, amount);
    }
}

contract SwapHelper {
    address owner = msg.sender;

    function setOwner(address next) external {
        require(msg.sender == owner);
        owner = next;
    }

    function swap(IERC20 sold, IERC20 bought, address exchange, bytes calldata data, uint256 least) external {
        sold.approve(exchange, sold.balanceOf(address(this)));
        (bool ok,) = exchange.call(data);
        require(ok);
        uint256 got = bought.balanceOf(address(this));
        require(got >= least);
        bought.transfer(msg.sender, got);
    }
}

contract NoPullsVault {
    IERC20 cash;
    mapping(address => uint256) held;

    function deposit(uint256 amount) external {
        cash.transferFrom(msg.sender, address(this), amount);
        held[msg.sender] += amount;
    }

    function swap(address executor, bytes calldata data) external {
        require(bytes4(data[:4]) != IERC20.transferFrom.selector);
        (bool ok,) = executor.call(data); // want arbitrary-call
        require(ok);
    }
}

contract Account {
    bytes32 ownerHash;
    IERC20 cash;

    function topUp(uint256 amount) external { cash.transferFrom(msg.sender, address(this), amount); }

    function execute(address to, bytes calldata data) external {
        require(keccak256(abi.encodePacked(msg.sender)) == ownerHash);
        (bool ok,) = to.call(data);
        require(ok);
    }

    function recover(address factory, bytes32 code, address to, bytes calldata data) external {
        bytes32 salt = keccak256(abi.encode(msg.sender));
        require(address(uint160(uint256(keccak256(abi.encodePacked(bytes1(0xff), factory, salt, code))))) == address(this));
        (bool ok,) = to.call(data);
        require(ok);
    }
}

contract PoolPayer {
    address factory;

    function paymentCallback(IERC20 token, uint256 amount, bytes calldata data) external {
        (address payer, bytes32 key) = abi.decode(data, (address, bytes32));
        require(msg.sender == PoolAddresses.of_(factory, key));
        token.transferFrom(payer, msg.sender, amount);
    }

    function pay(IERC20 token, uint256 amount) external { token.transferFrom(msg.sender, factory, amount); }
}

contract Simulator {
    IERC20 cash;

    function deposit(uint256 amount) external { cash.transferFrom(msg.sender, address(this), amount); }

    function simulate(address to, bytes calldata data) external returns (bytes memory result) {
        require(tx.origin == address(0));
        (, result) = to.call(data);
    }

    function quote(address to, bytes calldata data) external {
        (, bytes memory result) = to.call(data);
        assembly { revert(add(result, 32), mload(result)) }
    }
}

contract Forwarder {
    IERC20 cash;
    mapping(address => uint256) nonces;

    function relay(address from, address to, bytes calldata data, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(to, data, nonces[from]++)), v, r, s) == from);
        (bool ok,) = to.call(abi.encodePacked(data, from));
        require(ok);
    }
}

contract IntentRouter {
    mapping(bytes32 => bool) filled;
    address feeTo;

    function fill(bytes32 id, IERC20 token, address to, uint256 amount, Call calldata call) external {
        require(!filled[id]);
        filled[id] = true;
        uint256 had = token.balanceOf(address(this));
        (bool ok,) = call.target.call(call.data);
        require(ok);
        uint256 got = token.balanceOf(address(this)) - had;
        require(got >= amount);
        token.transfer(to, amount);
        token.transfer(feeTo, got - amount);
    }
}
