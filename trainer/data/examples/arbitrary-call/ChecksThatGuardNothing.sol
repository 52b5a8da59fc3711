// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import {IERC20, SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IFeeBook {
    function feeOf(address venue) external view returns (uint256);
    function record(address user, address venue, uint256 amount) external;
}
interface IPositions { function ownerOf(uint256 id) external view returns (address); }
interface IWrapped { function deposit() external payable; }

contract MarginDesk {
    using SafeERC20 for IERC20;

    struct Position { address owner; uint256 size; }
    struct Route { IERC20 tokenIn; IERC20 tokenOut; uint256 amount; uint256 minOut; address spender; address venue; bytes order; }

    address admin;
    bool paused;
    IERC20 usd;
    IWrapped wrapped;
    IFeeBook fees;
    IPositions nft;
    Position[] positions;
    mapping(address => uint256) balances;
    mapping(address => bool) registered;
    mapping(address => bool) supported;
    mapping(address => bool) venues;
    mapping(bytes32 => bool) done;
    mapping(address => uint256) volume;

    constructor(IERC20 asset) {
        admin = msg.sender;
        usd = asset;
    }

    function support(address token, address venue) external {
        require(msg.sender == admin);
        supported[token] = true;
        venues[venue] = true;
    }

    function register() external { registered[msg.sender] = true; }

    function open(uint256 amount) external {
        usd.safeTransferFrom(msg.sender, address(this), amount);
        balances[msg.sender] += amount;
        positions.push(Position(msg.sender, amount));
    }

    function withdrawAndSwap(uint256 amount, address venue, bytes calldata order) external {
        require(balances[msg.sender] >= amount);
        balances[msg.sender] -= amount;
        usd.forceApprove(venue, amount);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function close(uint256 id, address venue, bytes calldata order) external {
        require(positions[id].owner == msg.sender);
        delete positions[id];
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function adjust(uint256 id, address venue, bytes calldata order) external {
        require(nft.ownerOf(id) == msg.sender);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapAsMember(address venue, bytes calldata order) external {
        require(registered[msg.sender] && !paused && msg.sender == tx.origin);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapSupported(Route calldata route) external {
        require(supported[address(route.tokenIn)] && supported[address(route.tokenOut)]);
        route.tokenIn.safeTransferFrom(msg.sender, address(this), route.amount);
        uint256 before = route.tokenOut.balanceOf(address(this));
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok && route.tokenOut.balanceOf(address(this)) - before >= route.minOut);
    }

    function swapWithListedSpender(Route memory route) external {
        require(venues[route.spender]);
        route.tokenIn.forceApprove(route.spender, route.amount);
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok);
    }

    function swapDecoded(bytes calldata packed) external {
        (address token, address venue, bytes memory order) = abi.decode(packed, (address, address, bytes));
        require(supported[token]);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapDecodedRoute(bytes calldata packed) external {
        Route memory route = abi.decode(packed, (Route));
        require(route.tokenOut == usd);
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok);
    }

    function swapMany(Route[] calldata routes) external {
        require(routes[routes.length - 1].tokenOut == usd);
        for (uint256 i; i < routes.length; i++) {
            require(supported[address(routes[i].tokenIn)]);
            (bool ok,) = routes[i].venue.call(routes[i].order); // want arbitrary-call
            require(ok);
        }
    }

    function swapOnce(Route calldata route) external {
        bytes32 id = keccak256(abi.encode(route, msg.sender));
        require(!done[id]);
        done[id] = true;
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok);
    }

    function swapAndRecord(address venue, uint256 amount, bytes calldata order) external payable {
        usd.safeTransferFrom(msg.sender, admin, fees.feeOf(venue));
        (bool ok,) = venue.call{value: msg.value}(order); // want arbitrary-call
        require(ok);
        volume[venue] += amount;
        fees.record(msg.sender, venue, amount);
    }

    function swapAtSignedFee(Route calldata route, address partner, uint256 fee, bytes calldata signature) external {
        require(ECDSA.recover(keccak256(abi.encode(partner, fee)), signature) == partner);
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok);
    }

    function swapUnlessOwnToken(Route calldata route) external payable {
        require(route.venue.code.length > 0 && route.venue != address(route.tokenIn) && route.order.length >= 4);
        if (address(route.tokenIn) == address(0)) wrapped.deposit{value: msg.value}();
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call
        require(ok);
    }

    function swapOnDefaultVenue(address venue, bytes calldata order) external {
        if (venue == address(0)) venue = address(fees);
        (bool ok,) = venue.call(order); // want arbitrary-call
        require(ok);
    }

    function swapOnListedVenue(Route calldata route) external {
        require(venues[route.venue]);
        route.tokenIn.safeTransferFrom(msg.sender, address(this), route.amount);
        route.tokenIn.forceApprove(route.venue, route.amount);
        (bool ok,) = route.venue.call(route.order); // want arbitrary-call note
        require(ok);
    }

    function fundPosition(uint256 id, address payer, uint256 amount) external {
        require(positions[id].owner == msg.sender);
        usd.safeTransferFrom(payer, address(this), amount); // want arbitrary-call
        balances[msg.sender] += amount;
    }

    function payAsMember(address payer, address to, uint256 amount) external {
        require(registered[msg.sender]);
        usd.safeTransferFrom(payer, to, amount); // want arbitrary-call
    }

    function payAndRecord(address payer, address to, uint256 amount) external {
        usd.safeTransferFrom(payer, to, amount); // want arbitrary-call
        fees.record(payer, to, amount);
    }

    function allowAsDepositor(address spender, uint256 amount) external {
        require(balances[msg.sender] > 0);
        usd.forceApprove(spender, amount); // want arbitrary-call
    }
}

// One account's own contract: whoever holds its token is its only user.
contract TokenBoundWallet {
    IPositions immutable nft;
    uint256 immutable id;
    uint256 state;

    function execute(address to, uint256 value, bytes calldata data) external {
        require(nft.ownerOf(id) == msg.sender);
        state++;
        (bool ok,) = to.call{value: value}(data);
        require(ok);
    }

    function withdraw(IERC20 token, uint256 amount) external {
        require(nft.ownerOf(id) == msg.sender);
        state++;
        token.transfer(msg.sender, amount);
    }
}
