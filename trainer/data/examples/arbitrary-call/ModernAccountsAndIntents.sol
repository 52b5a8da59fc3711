// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Ownable} from "@openzeppelin/contracts/access/Ownable.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

struct Call { address target; uint256 value; bytes data; }
struct Order { address user; IERC20 token; uint256 amount; address receiver; uint256 nonce; }

interface Verifier { function verify(Order calldata, bytes calldata) external view; }
interface Permit2 {
    function permitWitnessTransferFrom(bytes32 permit, address to, address owner, bytes32 witness, bytes calldata) external;
    function transferFrom(address, address, uint160, address) external;
}
interface Manager { function unlock(bytes calldata) external returns (bytes memory); }
interface Connector { function getCurrentOnBehalfOfAccount(address) external view returns (address, bool); }
interface Positions { function ownerOf(uint256) external view returns (address); }
interface Borrower { function onFlashLoan(address, address, uint256, uint256, bytes calldata) external returns (bytes32); }

contract Settler is EIP712, Ownable {
    using SafeERC20 for IERC20;

    Verifier verifier;
    Permit2 permit2;
    mapping(bytes32 => bool) used;
    mapping(bytes32 => address) committedBy;
    mapping(address => mapping(address => bool)) isOperator;

    function setVerifier(Verifier next) external onlyOwner { verifier = next; }

    function setOperator(address operator, bool approved) external { isOperator[msg.sender][operator] = approved; }

    function open(Order calldata order, bytes calldata signature) external {
        bytes32 digest = _hashTypedDataV4(keccak256(abi.encode(order)));
        if (!SignatureChecker.isValidSignatureNow(order.user, digest, signature)) revert();
        require(!used[digest]);
        used[digest] = true;
        order.token.safeTransferFrom(order.user, order.receiver, order.amount);
    }

    function openVerified(Order calldata order, bytes calldata signature) external {
        verifier.verify(order, signature);
        order.token.safeTransferFrom(order.user, order.receiver, order.amount);
    }

    function openEither(Order calldata order, bytes calldata signature) external {
        if (msg.sender != order.user) require(ECDSA.recover(keccak256(abi.encode(order)), signature) == order.user);
        order.token.safeTransferFrom(order.user, order.receiver, order.amount);
    }

    function commit(Order calldata order) external {
        require(order.user == msg.sender);
        committedBy[keccak256(abi.encode(order))] = msg.sender;
    }

    function openCommitted(Order calldata order) external {
        require(committedBy[keccak256(abi.encode(order))] == order.user);
        order.token.safeTransferFrom(order.user, order.receiver, order.amount);
    }

    function requestDeposit(IERC20 token, uint256 amount, address controller, address owner) external {
        if (owner != msg.sender && !isOperator[owner][msg.sender]) revert();
        token.safeTransferFrom(owner, controller, amount);
    }

    function requestDepositWrongly(IERC20 token, uint256 amount, address controller, address owner) external {
        if (controller != msg.sender && !isOperator[controller][msg.sender]) revert();
        token.safeTransferFrom(owner, controller, amount); // want arbitrary-call
    }

    function openIfSigned(Order calldata order, bytes calldata signature) external {
        if (signature.length > 0) {
            permit2.permitWitnessTransferFrom(0, order.receiver, order.user, keccak256(abi.encode(order)), signature);
        } else {
            order.token.safeTransferFrom(order.user, order.receiver, order.amount); // want arbitrary-call
        }
    }

    function openWithAllowance(Order calldata order) external {
        require(order.token.allowance(order.user, address(this)) >= order.amount);
        require(order.token.balanceOf(order.user) >= order.amount);
        bytes32 id = keccak256(abi.encode(order));
        require(!used[id]);
        used[id] = true;
        order.token.safeTransferFrom(order.user, order.receiver, order.amount); // want arbitrary-call
    }

    function payEither(IERC20 token, address payer, uint160 amount, bool fromUser) external {
        permit2.transferFrom(fromUser ? msg.sender : address(this), payer, amount, address(token));
    }

    function flashLoan(Borrower receiver, IERC20 token, uint256 amount, bytes calldata data) external {
        token.safeTransfer(address(receiver), amount);
        require(receiver.onFlashLoan(msg.sender, address(token), amount, 0, data) == keccak256("ERC3156FlashBorrower.onFlashLoan"));
        token.safeTransferFrom(address(receiver), address(this), amount);
    }
}

contract LiquidityRouter {
    using SafeERC20 for IERC20;

    Manager immutable manager;
    Positions immutable positions;
    Connector immutable connector;
    IERC20 immutable cash;

    constructor(Manager a, Positions b, Connector c, IERC20 d) { (manager, positions, connector, cash) = (a, b, c, d); }

    function add(uint256 amount) external { manager.unlock(abi.encode(msg.sender, amount)); }

    function unlockCallback(bytes calldata data) external returns (bytes memory) {
        require(msg.sender == address(manager));
        (address payer, uint256 amount) = abi.decode(data, (address, uint256));
        cash.safeTransferFrom(payer, address(manager), amount);
        return "";
    }

    function topUp(uint256 id, uint256 amount) external {
        address holder = positions.ownerOf(id);
        require(holder == msg.sender);
        cash.safeTransferFrom(holder, address(manager), amount);
    }

    function payOnBehalf(uint256 amount) external {
        address payer = msg.sender;
        if (payer == address(connector)) (payer,) = connector.getCurrentOnBehalfOfAccount(address(0));
        cash.safeTransferFrom(payer, address(manager), amount);
    }
}

contract Aggregator is Ownable {
    using SafeERC20 for IERC20;

    struct Swap { address exchange; address spender; IERC20 sold; uint256 amount; bytes data; }

    mapping(address => bool) exchanges;
    mapping(address => mapping(bytes4 => bool)) selectors;
    mapping(bytes32 => bool) pairs;
    mapping(bytes32 => bool) done;
    address quoter;
    Verifier fees;

    function allow(address exchange, bytes4 selector) external onlyOwner {
        exchanges[exchange] = selectors[exchange][selector] = true;
        pairs[keccak256(abi.encode(exchange, selector))] = true;
    }

    function swapListed(Swap calldata swap) external {
        require(selectors[swap.exchange][bytes4(swap.data[:4])]);
        _swap(swap);
    }

    function swapByKey(Swap calldata swap) external {
        require(pairs[keccak256(abi.encode(swap.exchange, bytes4(swap.data[:4])))]);
        _swap(swap);
    }

    function swapQuoted(Swap calldata swap, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(swap)), signature) == quoter);
        _swap(swap);
    }

    function _swap(Swap calldata swap) private {
        swap.sold.safeTransferFrom(msg.sender, address(this), swap.amount);
        swap.sold.approve(swap.spender, swap.amount);
        (bool ok,) = swap.exchange.call(swap.data);
        require(ok);
    }

    function swapWithListedSpender(Swap calldata swap) external {
        require(exchanges[swap.spender]);
        swap.sold.safeTransferFrom(msg.sender, address(this), swap.amount);
        (bool ok,) = swap.exchange.call(swap.data); // want arbitrary-call
        require(ok);
    }

    function swapOnce(Swap calldata swap) external {
        bytes32 id = keccak256(abi.encode(swap, msg.sender));
        require(!done[id]);
        done[id] = true;
        (bool ok,) = swap.exchange.call(swap.data); // want arbitrary-call
        require(ok);
    }

    function swapAny(Swap[] memory swaps, uint256 least) external {
        uint256 had = swaps[0].sold.balanceOf(address(this));
        for (uint256 i; i < swaps.length; i++) {
            Swap memory swap = swaps[i];
            require(swap.exchange.code.length > 0 && swap.exchange != address(swap.sold));
            (bool ok,) = swap.exchange.call{value: 0}(swap.data); // want arbitrary-call
            require(ok);
        }
        require(swaps[0].sold.balanceOf(address(this)) - had >= least);
    }

    function swapPatched(address exchange, bytes memory data, uint256 offset, uint256 amount) external {
        assembly { mstore(add(add(data, 32), offset), amount) }
        (bool ok,) = exchange.call(data); // want arbitrary-call
        require(ok);
    }

    function swapSliced(bytes calldata route) external {
        (bool ok,) = address(bytes20(route[:20])).call(route[20:]); // want arbitrary-call
        require(ok);
    }

    function swapCopied(address exchange, bytes calldata data) external {
        assembly {
            let at := mload(0x40)
            calldatacopy(at, data.offset, data.length)
            if iszero(call(gas(), exchange, 0, at, data.length, 0, 0)) { revert(0, 0) } // want arbitrary-call
        }
    }

    function swapThroughSelf(Swap calldata swap) external {
        try this.attempt(swap) {} catch {}
    }

    function attempt(Swap calldata swap) external {
        require(msg.sender == address(this));
        (bool ok,) = swap.exchange.call(swap.data); // want arbitrary-call
        require(ok);
    }

    function swapForMembers(Swap calldata swap) external {
        require(msg.sender == tx.origin);
        (bool ok,) = swap.exchange.call(swap.data); // want arbitrary-call
        require(ok);
    }
}

contract Chamber is Ownable {
    using SafeERC20 for IERC20;

    IERC20 collateral;
    mapping(address => bool) banned;
    mapping(address => uint256) held;

    function ban(address target) external onlyOwner { banned[target] = true; }

    function perform(uint8[] calldata actions, bytes[] calldata data) external {
        for (uint256 i; i < actions.length; i++) {
            if (actions[i] == 1) {
                uint256 amount = abi.decode(data[i], (uint256));
                collateral.safeTransferFrom(msg.sender, address(this), amount);
                held[msg.sender] += amount;
            } else if (actions[i] == 2) {
                (address callee, bytes memory payload, bool appends) = abi.decode(data[i], (address, bytes, bool));
                if (appends) payload = abi.encodePacked(payload, held[msg.sender]);
                require(!banned[callee]);
                (bool ok,) = callee.call(payload); // want arbitrary-call
                require(ok);
            }
        }
    }
}
