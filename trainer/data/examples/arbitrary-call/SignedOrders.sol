// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {StateTrie} from "@vendor/StateTrie.sol";

contract IntentSettlement {
    using SafeERC20 for IERC20;

    struct Intent { address maker; IERC20 token; uint256 amount; address hook; bytes hookData; uint256 nonce; }
    struct Interaction { address to; uint256 value; bytes data; }

    mapping(address => mapping(uint256 => bool)) used;
    mapping(address => bool) solvers;
    address owner;

    function addSolver(address solver) external {
        require(msg.sender == owner);
        solvers[solver] = true;
    }

    function _take(Intent calldata intent, bytes calldata signature) private {
        require(ECDSA.recover(keccak256(abi.encode(intent)), signature) == intent.maker);
        require(!used[intent.maker][intent.nonce]);
        used[intent.maker][intent.nonce] = true;
        intent.token.safeTransferFrom(intent.maker, address(this), intent.amount);
    }

    // Anyone can sign an intent of their own, with a hook that spends another maker's allowance.
    function settleWithHook(Intent calldata intent, bytes calldata signature) external {
        _take(intent, signature);
        (bool ok,) = intent.hook.call(intent.hookData); // want arbitrary-call
        require(ok);
    }

    function settle(Intent calldata intent, bytes calldata signature, Interaction[] calldata steps) external {
        _take(intent, signature);
        for (uint256 i; i < steps.length; i++) {
            (bool ok,) = steps[i].to.call{value: steps[i].value}(steps[i].data); // want arbitrary-call
            require(ok);
        }
    }

    function settleBySolver(Intent calldata intent, bytes calldata signature, Interaction calldata step) external {
        require(solvers[msg.sender]);
        _take(intent, signature);
        (bool ok,) = step.to.call(step.data);
        require(ok);
    }
}

contract QuotedSwap {
    using SafeERC20 for IERC20;

    address quoter;

    function swap(IERC20 token, uint256 amount, address venue, bytes calldata order, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(msg.sender, amount, venue, order)), signature) == quoter);
        token.safeTransferFrom(msg.sender, address(this), amount);
        (bool ok,) = venue.call(order);
        require(ok);
    }
}

contract PlainForwarder {
    mapping(address => uint256) nonces;

    function execute(address from, address to, bytes calldata data, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(from, to, data, nonces[from]++)), signature) == from);
        (bool ok,) = to.call(abi.encodePacked(data, from));
        require(ok);
    }
}

interface IRootStore { function rootAt(uint256 batch) external view returns (bytes32); function note(uint256 batch) external; }

contract ProvenMessenger {
    address owner;
    IRootStore roots;
    mapping(bytes32 => bool) relayed;

    function setRoots(IRootStore store) external {
        require(msg.sender == owner);
        roots = store;
    }

    function relay(address to, bytes calldata message, uint256 batch, bytes calldata witness) external {
        bytes32 id = keccak256(abi.encode(to, message));
        require(!relayed[id] && StateTrie.includes(roots.rootAt(batch), id, witness));
        relayed[id] = true;
        roots.note(batch);
        (bool ok,) = to.call(message);
        require(ok);
    }
}

contract PassThroughSwapper {
    using SafeERC20 for IERC20;

    address owner;

    function rescue(IERC20 token, uint256 amount) external {
        require(msg.sender == owner);
        token.safeTransfer(owner, amount);
    }

    function swap(IERC20 sold, IERC20 bought, address venue, bytes calldata order) external {
        sold.forceApprove(venue, sold.balanceOf(address(this)));
        (bool ok,) = venue.call(order);
        require(ok);
        bought.safeTransfer(msg.sender, bought.balanceOf(address(this)));
    }
}
